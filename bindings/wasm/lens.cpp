// The exports that look inside a transformer.

#include "exports.h"

namespace tokenstep::bindings {
namespace {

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

val look_inside(const val& prompt) { return from_inside(engine().look_inside(to_prompt(prompt))); }

val guess_from(const val& state) {
  return from_guess(engine().guess_from(to_vector<float>(state)));
}

}  // namespace

EMSCRIPTEN_BINDINGS(lens) {
  bind<look_inside>("lookInside");
  bind<guess_from>("guessFrom");
}

}  // namespace tokenstep::bindings
