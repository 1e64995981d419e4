// The part of tokenstep._core that counts a text, or trains on one.

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include "convert.h"

namespace tokenstep::bindings {
namespace {

// Feeds a loader the whole text, and lets Ctrl+C in while it finishes.
auto loaded_by(auto loader, const nb::bytes& text) {
  loader.feed(to_text(text));
  for (;; interrupt_check()) {
    if (auto result = loader.finish()) return result;
  }
}

Engine count(const nb::bytes& text, nb::handle unit, nb::handle context, nb::handle smoothing) {
  Counter counter(read_unit(to_given(unit)),
                  read_count_settings(to_given(context), to_given(smoothing)), text.size() / 2);
  return Engine(std::move(*loaded_by(std::move(counter), text)));
}

Engine with_settings(const Engine& engine, nb::handle context, nb::handle smoothing) {
  return engine.with(read_count_settings(to_given(context), to_given(smoothing)));
}

size_t corpus_length(const Engine& engine) {
  const std::optional<CountModel>& counts = engine.counts();
  return counts ? counts->corpus().tokens.size() : 0;
}

nb::tuple followers(const Engine& engine, nb::handle prompt) {
  auto [context, total, tokens, times, probabilities] = engine.followers(to_prompt(prompt));
  return nb::make_tuple(context, total, array_of(std::move(tokens)), array_of(std::move(times)),
                        array_of(std::move(probabilities)));
}

nb::list places(const Engine& engine, nb::handle prompt, Token token, size_t most) {
  return list_of(engine.places(to_prompt(prompt), token, most), [](const TextPlace& each) {
    return nb::make_tuple(each.before, each.context, each.token, each.after);
  });
}

nb::tuple copied(const Engine& engine, nb::handle written) {
  auto [passage, marks, share] = engine.copied(to_prompt(written));
  return nb::make_tuple(passage, array_of(std::move(marks)), share);
}

Names texts_after(const Engine& engine, nb::handle prompt, const Array<Token>& ids) {
  return engine.texts_after(to_prompt(prompt), to_span(ids));
}

std::unique_ptr<Trainer> start_training(const nb::bytes& text, nb::handle steps, uint64_t seed,
                                        nb::handle width, nb::handle layers, nb::handle window) {
  const TrainSettings settings = read_train_settings(to_given(steps), seed, to_given(width),
                                                     to_given(layers), to_given(window));
  return loaded_by(TrainerLoader(settings, text.size() / 2), text);
}

// To the end of a step. Gives its loss, and whether it is a checkpoint.
nb::tuple take_step(Trainer& trainer) {
  Progress progress = Progress::kPiece;
  for (; progress == Progress::kPiece; progress = trainer.advance()) interrupt_check();
  const std::vector<float>& losses = trainer.curve().losses;
  return nb::make_tuple(losses.empty() ? 0 : losses.back(), progress == Progress::kCheckpoint);
}

nb::dict curve_of(const Trainer& trainer) {
  const Curve& curve = trainer.curve();
  const Tokenizer& tokenizer = trainer.tokenizer();
  nb::dict fields;
  fields["weights"] = trainer.weights();
  fields["losses"] = array_of(curve.losses);
  fields["checkpoints"] = list_of(curve.checkpoints, [&](const Checkpoint& each) {
    return nb::make_tuple(each.step, each.seen, each.unseen, tokenizer.decode(each.sample),
                          each.chance);
  });
  fields["baselines"] = nb::make_tuple(curve.guessing, curve.counts);
  fields["probe"] =
      nb::make_tuple(tokenizer.decode(curve.probe.context), tokenizer.spelling(curve.probe.token));
  fields["overfits_after"] = trainer.overfits_after();
  return fields;
}

nb::bytes model_of(const Trainer& trainer) {
  const std::vector<uint8_t> file = trainer.model().bytes();
  return nb::bytes(file.data(), file.size());
}

}  // namespace

void define_own_text(nb::module_& module) {
  nb::class_<Trainer>(module, "Trainer")
      .def("take_step", take_step)
      .def("curve", curve_of)
      .def("model", model_of);
  module.def("count", count)
      .def("with_settings", with_settings)
      .def("corpus_length", corpus_length)
      .def("followers", followers)
      .def("places", places)
      .def("copied", copied)
      .def("texts_after", texts_after)
      .def("start_training", start_training);
}

}  // namespace tokenstep::bindings
