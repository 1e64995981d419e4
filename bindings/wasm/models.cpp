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

val from_step_of(const Trainer& trainer) {
  const std::vector<float>& losses = trainer.curve().losses;
  return object_of(
      {number("step", trainer.step()), number("loss", losses.empty() ? 0 : losses.back())});
}

val from_curve_of(const Trainer& trainer) {
  const Curve& curve = trainer.curve();
  const Tokenizer& tokenizer = trainer.tokenizer();
  val baselines = object_of({number("guessing", curve.guessing)});
  baselines.set("counts", val::array(curve.counts));
  val probe = val::object();
  probe.set("context", tokenizer.decode(curve.probe.context));
  probe.set("token", tokenizer.spelling(curve.probe.token));
  val object = object_of(
      {number("weights", trainer.weights()), number("overfitsAfter", curve.overfits_after())});
  object.set("losses", typed_array(curve.losses));
  object.set("checkpoints", array_of(curve.checkpoints, [&](const Checkpoint& each) {
               val point =
                   object_of({number("step", each.step), number("seen", each.seen),
                              number("unseen", each.unseen), number("chance", each.chance)});
               point.set("sample", tokenizer.decode(each.sample));
               return point;
             }));
  object.set("baselines", baselines);
  object.set("probe", probe);
  return object;
}

}  // namespace tokenstep::bindings
