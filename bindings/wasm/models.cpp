// What models show of where their numbers come from.

#include "convert.h"

namespace tokenstep::bindings {

val from_inside(const Inside& inside) {
  const auto& [start, added, positions, weights] = inside.attention;
  val attention =
      object_of({number("start", start), number("added", added), number("positions", positions)});
  attention.set("weights", typed_array(weights));
  val object = val::object();
  object.set("attention", attention);
  object.set("states", array_of(inside.states, [](const auto& each) { return typed_array(each); }));
  return object;
}

val from_guess(const Guess& guess) {
  val object = val::object();
  object.set("logits", typed_array(guess.logits));
  object.set("probabilities", typed_array(guess.probabilities));
  return object;
}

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

}  // namespace tokenstep::bindings
