// The exports that train a model.

#include "exports.h"

namespace tokenstep::bindings {
namespace {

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
      {number("weights", trainer.weights()), number("overfitsAfter", trainer.overfits_after())});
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

std::unique_ptr<TrainerLoader>& trainer_loader() {
  static std::unique_ptr<TrainerLoader> only;
  return only;
}

std::unique_ptr<Trainer>& trainer() {
  static std::unique_ptr<Trainer> only;
  return only;
}

val open_training(const val& steps, uint64_t seed, const val& width, const val& layers,
                  const val& window, size_t length) {
  trainer_loader() =
      std::make_unique<TrainerLoader>(read_train_settings(to_given(steps), seed, to_given(width),
                                                          to_given(layers), to_given(window)),
                                      length);
  return val::undefined();
}

val feed_training(const std::u16string& piece) {
  trainer_loader()->feed(piece);
  return val::undefined();
}

val finish_training() {
  trainer() = trainer_loader()->finish();
  return trainer() ? val(true) : val::null();
}

val advance_training() { return val(static_cast<int>(trainer()->advance())); }

val training_step() { return from_step_of(*trainer()); }

val training_curve() { return from_curve_of(*trainer()); }

val trained_model(size_t piece) { return typed_array(trainer()->model().piece(piece)); }

val save_trainer(size_t piece) { return typed_array(trainer()->save(piece)); }

val restore_trainer(const val& saved) {
  trainer()->restore(to_vector<uint8_t>(saved));
  return val::undefined();
}

}  // namespace

EMSCRIPTEN_BINDINGS(training) {
  bind<open_training>("openTraining");
  bind<feed_training>("feedTraining");
  bind<finish_training>("finishTraining");
  bind<advance_training>("advanceTraining");
  bind<training_step>("trainingStep");
  bind<training_curve>("trainingCurve");
  bind<trained_model>("trainedModel");
  bind<save_trainer>("saveTraining");
  bind<restore_trainer>("restoreTraining");
}

}  // namespace tokenstep::bindings
