// The exports that load a model and run it.

#include <functional>
#include <map>
#include <memory>

#include "exports.h"

namespace tokenstep::bindings {
namespace {

// What is kept between calls goes by a number that web/engine gives it.
template <typename Kept>
std::map<uint32_t, Kept>& kept() {
  static std::map<uint32_t, Kept> all;
  return all;
}

// Makes a slice of so many passes or rounds.
using Job = std::function<val(size_t)>;

template <typename Work>
val keep_job(uint32_t job, Work work) {
  kept<Job>()[job] = [work = std::move(work)](size_t size) mutable {
    return from_slice(work.advance(size));
  };
  return val::undefined();
}

val advance(uint32_t job, size_t size) { return kept<Job>().at(job)(size); }

val release(uint32_t job) { return val(kept<Job>().erase(job)); }

val revise(uint32_t text, size_t unchanged, const val& ids, size_t vocabulary,
           const std::string& argument) {
  Engine::revise(kept<KeptText>()[text], unchanged, to_vector<Token>(ids), vocabulary, argument);
  return val::undefined();
}

// From the number of a kept text, or from ids, which `storage` then holds.
TextView to_text(const val& text, Tokens& storage) {
  if (text.isNumber()) return kept<KeptText>().at(text.as<uint32_t>()).view();
  storage = to_vector<Token>(text);
  return {{storage}};
}

Settings to_settings(const val& mode, const val& params,
                     TokenNames tokens = engine().token_names()) {
  return read_settings(to_given(mode), to_given(params), Casing::kCamel, tokens);
}

std::unique_ptr<ModelReader>& begun() {
  static std::unique_ptr<ModelReader> only;
  return only;
}

ModelReader& reader() {
  if (!begun()) begun() = std::make_unique<ModelReader>(false, "", Given());
  return *begun();
}

val begin_model(bool is_folder, const std::string& name, const val& precision) {
  begun() = std::make_unique<ModelReader>(is_folder, name, to_given(precision));
  return val::undefined();
}

val wanted() {
  const std::optional<WantedFile> next = reader().wanted();
  if (!next) return val::null();
  val object = object_of({{"isRequired", next->is_required}, {"isHashed", next->is_hashed}});
  object.set("file", next->file);
  return object;
}

val feed(const val& bytes) {
  reader().feed(to_vector<uint8_t>(bytes));
  return val::undefined();
}

val end_file() {
  reader().end_file();
  return val::undefined();
}

val skip_file() {
  reader().skip_file();
  return val::undefined();
}

val finish() {
  Model model = reader().finish();
  begun().reset();
  loaded() = std::make_unique<Engine>(std::move(model));
  return describe();
}

val step(const val& prompt, const val& mode, const val& params, uint64_t seed, const val& blank) {
  const Step result = engine().step(to_prompt(prompt), to_settings(mode, params), seed);
  val object = from_trace(result.trace, blank);
  object.set(constant("windowStart"), result.window_start);
  return object;
}

val generate(const val& prompt, const val& mode, const val& params, uint64_t seed, double count) {
  return from_generation(
      engine().generate(to_prompt(prompt), to_settings(mode, params), seed, count));
}

val generate_many(uint32_t job, const val& prompt, const val& mode, const val& params,
                  const val& seeds, double count, bool in_slices) {
  return keep_job(
      job, engine().generate_many(to_prompt(prompt), to_settings(mode, params),
                                  emscripten::vecFromJSArray<uint64_t>(seeds), count, in_slices));
}

val check_draft(const std::string& name, const val& labels) {
  engine().check_draft(name, emscripten::vecFromJSArray<std::string>(labels));
  return val::undefined();
}

// `draft` is a function from ids to another instance's logits, or to its error.
val speculate(uint32_t job, const val& draft, size_t window, bool is_counts, const val& prompt,
              const val& mode, const val& params, uint64_t seed, double count, double lookahead) {
  const NextLogits ask = [draft](std::span<const Token> text) {
    const val answer = draft(typed_array(text));
    if (answer["message"].isString()) throw DraftError{answer};
    return to_vector<double>(answer);
  };
  return keep_job(job, engine().speculate({ask, window, is_counts}, to_prompt(prompt),
                                          to_settings(mode, params), seed, count, lookahead));
}

val mask(const val& pattern, const val& drawn) {
  return typed_array(engine().mask(to_given(pattern), to_vector<Token>(drawn)));
}

val find_match(const val& pattern, const std::u16string& text) {
  const std::optional<PatternMatch> found = Engine::find(to_given(pattern), text);
  if (!found) return val::null();
  return object_of({number("start", found->start), number("end", found->end)});
}

val ending(const val& drawn, const val& params) {
  Tokens ids;
  return from_ending(
      engine().ending(to_text(drawn, ids), to_settings(constant("combined"), params)));
}

val tokenize(const val& prompt) { return from_encoding(engine().encode(to_prompt(prompt))); }

val chat(const std::u16string& question, const val& thinking) {
  return from_encoding(
      engine().chat(question, thinking.isUndefined() ? Thinking() : thinking.isTrue()));
}

val merges(Token id) {
  const std::optional<TokenMerges> built = engine().merges(id);
  if (!built) return val::null();
  val object = val::object();
  object.set("byteIds", typed_array(built->bytes));
  object.set("steps", array_of(built->merges, [](const Merge& each) {
               return object_of({number("rank", each.rank), number("left", each.left),
                                 number("right", each.right), number("id", each.result),
                                 number("start", each.offset)});
             }));
  return object;
}

val read_ahead(const val& prompt, size_t most) {
  return val(engine().read_ahead(to_prompt(prompt), most));
}

val cache_bytes() { return val(static_cast<double>(engine().cache_bytes())); }

val decode(const val& ids) { return bytes_of(engine().decode(to_vector<Token>(ids))); }

val from_logits(std::span<const double> next) {
  return engine().counts() ? typed_array(next)
                           : typed_array(std::vector<float>(next.begin(), next.end()));
}

val logits(const val& prompt) { return from_logits(engine().logits(to_prompt(prompt))); }

val logits_many(const val& prompts) {
  std::vector<Prompt> all(prompts["length"].as<size_t>());
  for (size_t i = 0; i < all.size(); ++i) all[i] = to_prompt(prompts[i]);
  val rows = val::array();
  engine().logits_many(std::move(all), [&](size_t i, std::span<const double> next) {
    rows.set(i, from_logits(next));
  });
  return rows;
}

val window_start(size_t length) { return val(engine().window_start(length)); }

val tokens_read() { return val(static_cast<double>(engine().tokens_read())); }

val score_text(const val& prompt, double start) {
  const Score result = engine().score(to_prompt(prompt), start);
  val object = val::object();
  object.set("logProbabilities", typed_array(result.log_probabilities));
  object.set("perplexity", result.perplexity);
  return object;
}

val search(uint32_t job, const val& prompt, double width, double count, const val& params) {
  return keep_job(job, engine().beam_search(to_prompt(prompt), width, count,
                                            to_settings(constant("combined"), params)));
}

// Its slices are asked for by the search's length.
val grow_beams(uint32_t job, const val& prompt, double width, double count, const val& params) {
  kept<Job>()[job] = [searcher = engine().beam_search(to_prompt(prompt), width, count,
                                                      to_settings(constant("combined"), params))](
                         size_t length) mutable {
    const std::optional<Tokens> best = searcher.best_after(length);
    return best ? typed_array(*best) : val::null();
  };
  return val::undefined();
}

val check(const val& mode, const val& params, size_t vocabulary) {
  return from_plan(engine().plan(to_settings(mode, params, {vocabulary})));
}

// `form` is a blank to fill in. For a summary it is the id to report on, or null for the drawn one.
val sample_logits(const val& logits, const val& mode, const val& params, uint64_t seed,
                  double position, const val& history, const val& counts, const val& form) {
  Tokens ids;
  const auto totals = to_vector<uint32_t>(counts);
  TextView text = to_text(history, ids);
  text.history.totals = totals;
  auto numbers = to_vector<double>(logits);
  const Settings settings = to_settings(mode, params, {numbers.size()});
  const Trace trace =
      engine().sample(std::move(numbers), settings, seed, static_cast<uint64_t>(position), text);
  if (form.isNull()) return summary_of(trace, trace.draw.id);
  return form.isNumber() ? summary_of(trace, form.as<Token>()) : from_trace(trace, form);
}

val pick(const val& probabilities, double u) {
  return from_draw(Engine::pick(to_vector<double>(probabilities), u), val::object());
}

val tally_draws(const val& probabilities, uint64_t seed, double position, double count) {
  return typed_array(Engine::tally(to_vector<double>(probabilities), seed,
                                   static_cast<uint64_t>(position), count));
}

val to_logits(const val& probabilities) {
  return typed_array(Engine::logits_from_probabilities(to_vector<double>(probabilities)));
}

val nucleus(const val& probabilities, const val& ps, const val& rule) {
  return typed_array(Engine::nucleus_sizes(to_vector<double>(probabilities), to_vector<double>(ps),
                                           to_given(rule)));
}

val breakers(const val& tokens, const val& params) {
  auto labels = emscripten::vecFromJSArray<std::string>(tokens);
  const Settings settings = to_settings(constant("combined"), params, {labels.size()});
  return typed_array(Engine::breaker_ids(std::move(labels), settings));
}

val catalogue() { return from_catalogue(Engine::catalogue()); }

val self_check() { return val(Engine::kernels_are_sound()); }

}  // namespace

val describe() {
  const Shape shape = engine().shape();
  val description = object_of({number("window", engine().window()),
                               number("weights", engine().weights()),
                               number("briefBatch", engine().brief_batch()),
                               number("weightBits", engine().weight_bits()),
                               {"subwords"}});
  description.set("name", engine().name());
  description.set("precision", constant(engine().precision()));
  set_notices(description, engine().notices());
  description.set("labels", from_texts(engine().labels()));
  description.set("shape", object_of({number("layers", shape.layers), number("heads", shape.heads),
                                      number("positionBytes", shape.position_bytes())}));
  if (const Subwords* const subwords = engine().subwords()) {
    val object = val::object();
    object.set("controlIds", val::array(subwords->controls));
    object.set("endIds", val::array(subwords->ends));
    description.set("subwords",
                    with_facts(object, {{"hasChat", engine().has_chat()},
                                        {"hasThinking", subwords->chat.has_thinking()}}));
  }
  return description;
}

EMSCRIPTEN_BINDINGS(tokenstep) {
  bind<begin_model>("begin");
  bind<wanted>("wanted");
  bind<feed>("feed");
  bind<end_file>("endFile");
  bind<skip_file>("skipFile");
  bind<finish>("finish");
  bind<step>("step");
  bind<generate>("generate");
  bind<generate_many>("generateMany");
  bind<check_draft>("checkDraft");
  bind<speculate>("speculate");
  bind<advance>("advance");
  bind<release>("release");
  bind<revise>("revise");
  bind<mask>("mask");
  bind<ending>("ending");
  bind<tokenize>("tokenize");
  bind<chat>("chat");
  bind<merges>("merges");
  bind<find_match>("find");
  bind<read_ahead>("readAhead");
  bind<cache_bytes>("cacheBytes");
  bind<decode>("decode");
  bind<logits>("logits");
  bind<logits_many>("logitsMany");
  bind<window_start>("windowStart");
  bind<tokens_read>("tokensRead");
  bind<score_text>("score");
  bind<search>("beamSearch");
  bind<grow_beams>("growBeams");
  bind<check>("check");
  bind<sample_logits>("sample");
  bind<pick>("pick");
  bind<tally_draws>("tally");
  bind<to_logits>("logitsFromProbabilities");
  bind<nucleus>("nucleusSizes");
  bind<breakers>("breakerIds");
  bind<catalogue>("catalogue");
  bind<self_check>("selfCheck");
}

}  // namespace tokenstep::bindings
