// The module's exports. One instance of the module holds one model.

#include <emscripten/bind.h>

#include <memory>

#include "convert.h"
#include "decoding/decoder.h"
#include "sampling/tables.h"

namespace tokenstep::bindings {
namespace {

struct Engine {
  explicit Engine(Bytes file) : model(load_model(file)), decoder(model) {}
  Model model;
  Decoder decoder;
};

std::unique_ptr<Engine>& loaded() {
  static std::unique_ptr<Engine> engine;
  return engine;
}

Engine& engine() {
  if (!loaded()) throw InputError("No model is loaded.");
  return *loaded();
}

// An exception that unwinds into JavaScript leaks the C++ stack, so errors are returned instead,
// and web/engine throws them.
template <auto kFunction, typename... Arguments>
val returning_errors(Arguments... arguments) {
  try {
    return kFunction(arguments...);
  } catch (const std::bad_alloc&) {
    return val::global("Error").new_(std::string("There is not enough memory for this."));
  } catch (const std::exception& error) {
    return val::global("Error").new_(std::string(error.what()));
  }
}

template <auto kFunction, typename... Arguments>
void bind_with_signature(const char* name, val (* /*signature*/)(Arguments...)) {
  emscripten::function(name, &returning_errors<kFunction, Arguments...>);
}

template <auto kFunction>
void bind(const char* name) {
  bind_with_signature<kFunction>(name, kFunction);
}

val load(const val& bytes) {
  loaded() = std::make_unique<Engine>(to_vector<uint8_t>(bytes));
  const Model& model = engine().model;
  val description = val::object();
  description.set("name", model.name);
  description.set("window", model.shape.window);
  // As code points: some string decoders would drop a leading U+FEFF.
  const std::u32string& characters = model.tokenizer.characters();
  description.set("characters",
                  typed_array(std::vector<uint32_t>(characters.begin(), characters.end())));
  return description;
}

val step(const std::u16string& prompt, const std::string& mode, const val& params, uint64_t seed) {
  const Step result = engine().decoder.step(prompt, to_settings(mode, params), seed);
  val object = from_sample(result.sample);
  object.set("windowStart", result.window_offset);
  return object;
}

val generate(const std::u16string& prompt, const std::string& mode, const val& params,
             uint64_t seed, double count) {
  return typed_array(engine().decoder.generate(prompt, to_settings(mode, params), seed, count));
}

val encode(const std::u16string& prompt) {
  return typed_array(engine().model.tokenizer.encode(prompt).tokens);
}

val logits(const std::u16string& prompt) {
  return typed_array(
      engine().decoder.predictor().logits(engine().model.tokenizer.encode(prompt).tokens));
}

val sample_logits(const val& logits, const std::string& mode, const val& params, uint64_t seed,
                  double position, const val& history) {
  const auto tokens = to_vector<Token>(history);
  const Context context{seed, static_cast<uint64_t>(position), tokens};
  return from_sample(
      sample(to_vector<double>(logits), make_plan(to_settings(mode, params)), context));
}

val search(const std::u16string& prompt, double width, double count) {
  const Tokenizer& tokenizer = engine().model.tokenizer;
  const auto next = [](std::span<const Token> text) {
    return engine().decoder.predictor().logits(text);
  };
  return from_beam_search(beam_search(next, tokenizer.encode(prompt).tokens, width, count),
                          tokenizer);
}

val tally_draws(const val& probabilities, uint64_t seed, double position, double count) {
  require_whole("count", count, 0, 1e7);
  const auto checked = checked_probabilities(to_vector<double>(probabilities));
  const RandomStream random(seed, static_cast<uint64_t>(position));
  return typed_array(tally(checked, random, static_cast<size_t>(count)));
}

val to_logits(const val& probabilities) {
  return typed_array(logits_from_probabilities(to_vector<double>(probabilities)));
}

val nucleus(const val& probabilities, const val& ps, bool exceeds) {
  return typed_array(nucleus_sizes(to_vector<double>(probabilities), to_vector<double>(ps),
                                   exceeds ? Boundary::kExceeds : Boundary::kReaches));
}

val runtimes() {
  val by_name = val::object();
  for (const Profile& profile : runtime_profiles()) {
    by_name.set(std::string(profile.name), from_profile(profile));
  }
  return by_name;
}

val self_check() { return val(kernels::passes_self_check(kernels::fastest())); }

}  // namespace

EMSCRIPTEN_BINDINGS(tokenstep) {
  bind<load>("load");
  bind<step>("step");
  bind<generate>("generate");
  bind<encode>("encode");
  bind<logits>("logits");
  bind<sample_logits>("sample");
  bind<search>("beamSearch");
  bind<tally_draws>("tally");
  bind<to_logits>("logitsFromProbabilities");
  bind<nucleus>("nucleusSizes");
  bind<runtimes>("runtimes");
  bind<self_check>("selfCheck");
}

}  // namespace tokenstep::bindings
