// The exports that count a text, and show what counts come from.

#include "exports.h"

namespace tokenstep::bindings {
namespace {

val from_followers(const Followers& followers) {
  val object = object_of({number("context", followers.context), number("total", followers.total)});
  object.set("ids", typed_array(followers.tokens));
  object.set("times", typed_array(followers.times));
  object.set("probabilities", typed_array(followers.probabilities));
  return object;
}

val from_place(const TextPlace& place) {
  val object = val::object();
  object.set("before", place.before);
  object.set("context", place.context);
  object.set("token", place.token);
  object.set("after", place.after);
  return object;
}

val from_copied(const Copied& copied) {
  val object = object_of({number("passage", copied.passage), number("share", copied.share)});
  object.set("marks", typed_array(copied.marks));
  return object;
}

std::unique_ptr<Counter>& counter() {
  static std::unique_ptr<Counter> only;
  return only;
}

val open_counts(const val& unit, const val& context, const val& smoothing, size_t length) {
  counter() = std::make_unique<Counter>(read_unit(to_given(unit)),
                                        read_count_settings(to_given(context), to_given(smoothing)),
                                        length);
  return val::undefined();
}

val feed_counts(const std::u16string& piece) {
  counter()->feed(piece);
  return val::undefined();
}

val finish_counts() {
  const std::unique_ptr<CountModel> counts = counter()->finish();
  if (!counts) return val::null();
  counter().reset();
  const size_t length = counts->corpus().tokens.size();
  loaded() = std::make_unique<Engine>(std::move(*counts));
  return with_facts(describe(), {number("length", length)});
}

// Engines for one text share an instance, and take turns in it. Gives the name.
val select_counts(const val& context, const val& smoothing) {
  engine() = engine().with(read_count_settings(to_given(context), to_given(smoothing)));
  return val(engine().name());
}

val followers(const val& prompt) { return from_followers(engine().followers(to_prompt(prompt))); }

val places(const val& prompt, Token id, size_t most) {
  return array_of(engine().places(to_prompt(prompt), id, most), from_place);
}

val copied(const val& written) { return from_copied(engine().copied(to_prompt(written))); }

val texts_after(const val& prompt, const val& ids) {
  return from_texts(engine().texts_after(to_prompt(prompt), to_vector<Token>(ids)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(counts) {
  bind<open_counts>("openCounts");
  bind<feed_counts>("feedCounts");
  bind<finish_counts>("finishCounts");
  bind<select_counts>("selectCounts");
  bind<followers>("followers");
  bind<places>("places");
  bind<copied>("copied");
  bind<texts_after>("textsAfter");
}

}  // namespace tokenstep::bindings
