// The module's exports. One instance of the module holds one model.

#include <emscripten/bind.h>

#include <functional>
#include <map>
#include <memory>

#include "convert.h"
#include "engine.h"

namespace tokenstep::bindings {
namespace {

std::unique_ptr<Engine>& loaded() {
  static std::unique_ptr<Engine> engine;
  return engine;
}

Engine& engine() {
  if (!loaded()) throw std::logic_error("No model is loaded.");
  return *loaded();
}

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

// What a draft's own instance refused.
struct DraftError {
  val error;
};

// An exception that unwinds into JavaScript leaks the C++ stack, so errors are returned instead,
// and web/engine throws them.
template <auto kFunction, typename... Arguments>
val returning_errors(Arguments... arguments) {
  try {
    return kFunction(arguments...);
  } catch (const InputError& error) {
    return from_error(error.message());
  } catch (const DraftError& thrown) {
    return thrown.error;
  } catch (const std::bad_alloc&) {
    return from_error(Message("noMemory"));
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

ModelLoader& loader() {
  static ModelLoader only;
  return only;
}

val feed(const val& bytes) {
  loader().feed(to_vector<uint8_t>(bytes));
  return val::undefined();
}

val describe() {
  const Shape shape = engine().shape();
  val description = object_of({number("window", engine().window()),
                               number("weights", engine().weights()),
                               number("weightBits", engine().weight_bits()),
                               {"subwords"}});
  description.set("name", engine().name());
  description.set("labels", from_texts(engine().labels()));
  description.set("shape", object_of({number("layers", shape.layers), number("heads", shape.heads),
                                      number("positionBytes", shape.position_bytes())}));
  if (const Subwords* const subwords = engine().subwords()) {
    val object = val::object();
    object.set("controlIds", val::array(subwords->controls));
    object.set("endIds", val::array(subwords->ends));
    description.set("subwords", with_facts(object, {{"hasChat", engine().has_chat()}}));
  }
  return description;
}

val finish() {
  loaded() = std::make_unique<Engine>(loader().finish());
  return describe();
}

std::optional<Counter>& counter() {
  static std::optional<Counter> only;
  return only;
}

val open_counts(const val& unit, const val& context, const val& smoothing, size_t length) {
  counter().emplace(read_unit(to_given(unit)),
                    read_count_settings(to_given(context), to_given(smoothing)), length);
  return val::undefined();
}

val feed_counts(const std::u16string& piece) {
  counter().value().feed(piece);
  return val::undefined();
}

val finish_counts() {
  std::optional<CountModel> counts = counter().value().finish();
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

std::optional<TrainerLoader>& trainer_loader() {
  static std::optional<TrainerLoader> only;
  return only;
}

std::unique_ptr<Trainer>& trainer() {
  static std::unique_ptr<Trainer> only;
  return only;
}

val open_training(const val& steps, uint64_t seed, const val& width, const val& layers,
                  const val& window, size_t length) {
  trainer_loader().emplace(read_train_settings(to_given(steps), seed, to_given(width),
                                               to_given(layers), to_given(window)),
                           length);
  return val::undefined();
}

val feed_training(std::u16string piece) {
  trainer_loader().value().feed(std::move(piece));
  return val::undefined();
}

val finish_training() {
  trainer() = trainer_loader().value().finish();
  return trainer() ? val(true) : val::null();
}

val advance_training() { return val(static_cast<int>(trainer()->advance())); }

val training_step() { return from_step_of(*trainer()); }

val training_curve() { return from_curve_of(*trainer()); }

val trained_model() { return typed_array(trainer()->model()); }

val save_trainer() { return typed_array(trainer()->save()); }

val restore_trainer(const val& saved) {
  trainer()->restore(to_vector<uint8_t>(saved));
  return val::undefined();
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

val check_draft(const std::string& name, const val& labels) {
  engine().check_draft(name, emscripten::vecFromJSArray<std::string>(labels));
  return val::undefined();
}

// `draft` is a function from ids to another instance's logits, or to its error.
val speculate(uint32_t job, const val& draft, size_t window, const val& prompt, const val& mode,
              const val& params, uint64_t seed, double count, double lookahead) {
  const NextLogits ask = [draft](std::span<const Token> text) {
    const val answer = draft(typed_array(text));
    if (answer["message"].isString()) throw DraftError{answer};
    return to_vector<double>(answer);
  };
  return keep_job(job, engine().speculate({ask, window}, to_prompt(prompt),
                                          to_settings(mode, params), seed, count, lookahead));
}

val look_inside(const val& prompt) { return from_inside(engine().look_inside(to_prompt(prompt))); }

val guess_from(const val& state) {
  return from_guess(engine().guess_from(to_vector<float>(state)));
}

val mask(const val& pattern, const val& drawn) {
  return typed_array(engine().mask(to_given(pattern), to_vector<Token>(drawn)));
}

val ending(const val& drawn, const val& params) {
  Tokens ids;
  return from_ending(
      engine().ending(to_text(drawn, ids), to_settings(constant("combined"), params)));
}

val tokenize(const val& prompt) { return from_encoding(engine().encode(to_prompt(prompt))); }

val chat(const std::u16string& question) { return from_encoding(engine().chat(question)); }

val read_ahead(const val& prompt, size_t most) {
  return val(engine().read_ahead(to_prompt(prompt), most));
}

val cache_bytes() { return val(static_cast<double>(engine().cache_bytes())); }

val decode(const val& ids) { return bytes_of(engine().decode(to_vector<Token>(ids))); }

val logits(const val& prompt) {
  const Logits next = engine().logits(to_prompt(prompt));
  return engine().counts() ? typed_array(next)
                           : typed_array(std::vector<float>(next.begin(), next.end()));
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

val check(const val& mode, const val& params, size_t vocabulary) {
  return from_plan(engine().plan(to_settings(mode, params, {vocabulary})));
}

val sample_logits(const val& logits, const val& mode, const val& params, uint64_t seed,
                  double position, const val& history, const val& counts, const val& blank) {
  Tokens ids;
  const auto totals = to_vector<uint32_t>(counts);
  TextView text = to_text(history, ids);
  text.history.totals = totals;
  auto numbers = to_vector<double>(logits);
  const Settings settings = to_settings(mode, params, {numbers.size()});
  return from_trace(
      engine().sample(std::move(numbers), settings, seed, static_cast<uint64_t>(position), text),
      blank);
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

EMSCRIPTEN_BINDINGS(tokenstep) {
  bind<feed>("feed");
  bind<finish>("finish");
  bind<step>("step");
  bind<generate>("generate");
  bind<check_draft>("checkDraft");
  bind<speculate>("speculate");
  bind<advance>("advance");
  bind<release>("release");
  bind<revise>("revise");
  bind<look_inside>("lookInside");
  bind<guess_from>("guessFrom");
  bind<open_counts>("openCounts");
  bind<feed_counts>("feedCounts");
  bind<finish_counts>("finishCounts");
  bind<select_counts>("selectCounts");
  bind<followers>("followers");
  bind<places>("places");
  bind<copied>("copied");
  bind<texts_after>("textsAfter");
  bind<open_training>("openTraining");
  bind<feed_training>("feedTraining");
  bind<finish_training>("finishTraining");
  bind<advance_training>("advanceTraining");
  bind<training_step>("trainingStep");
  bind<training_curve>("trainingCurve");
  bind<trained_model>("trainedModel");
  bind<save_trainer>("saveTraining");
  bind<restore_trainer>("restoreTraining");
  bind<mask>("mask");
  bind<ending>("ending");
  bind<tokenize>("tokenize");
  bind<chat>("chat");
  bind<read_ahead>("readAhead");
  bind<cache_bytes>("cacheBytes");
  bind<decode>("decode");
  bind<logits>("logits");
  bind<window_start>("windowStart");
  bind<tokens_read>("tokensRead");
  bind<score_text>("score");
  bind<search>("beamSearch");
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
