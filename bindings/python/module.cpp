// tokenstep._core. Every call keeps the interpreter's lock, since an engine has one cache.

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include "convert.h"
#include "engine.h"

namespace tokenstep::bindings {
namespace {

using Ids = const Array<Token>&;
using Numbers = const Array<double>&;
using Name = nb::handle;
using Params = nb::handle;

Settings to_settings(Name mode, Params params, TokenNames tokens) {
  return read_settings(to_given(mode), to_given(params), Casing::kSnake, tokens);
}

// For a call that takes no mode.
Settings to_settings(Params params, TokenNames tokens) {
  return read_settings({Given::Type::kText, 0, u"combined"}, to_given(params), Casing::kSnake,
                       tokens);
}

void raise_value_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    PyErr_SetObject(PyExc_ValueError, from_error(error.message()).ptr());
  }
}

// Python only notes Ctrl+C while C++ runs. This raises its KeyboardInterrupt.
void check_signals() {
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

void start_reading(ModelReader* reader, bool is_folder, const std::string& name, Name precision) {
  new (reader) ModelReader(is_folder, name, to_given(precision));
}

nb::object wanted_file(ModelReader& reader) {
  const std::optional<WantedFile> wanted = reader.wanted();
  if (!wanted) return nb::none();
  return nb::make_tuple(text_of(wanted->file), wanted->is_required, wanted->is_hashed);
}

void feed(ModelReader& reader, const nb::bytes& piece) {
  reader.feed({static_cast<const uint8_t*>(piece.data()), piece.size()});
}

std::unique_ptr<Engine> finish(ModelReader& reader) {
  return std::make_unique<Engine>(reader.finish());
}

nb::dict describe(const Engine& engine) {
  const Shape shape = engine.shape();
  nb::dict fields;
  fields["name"] = text_of(engine.name());
  fields["window"] = engine.window();
  fields["weights"] = engine.weights();
  fields["weight_bits"] = engine.weight_bits();
  fields["shape"] = nb::make_tuple(shape.layers, shape.heads, shape.position_bytes());
  fields["precision"] = engine.precision();
  set_notices(fields, engine.notices());
  fields["labels"] = engine.labels();
  fields["subwords"] = nb::none();
  if (const Subwords* const subwords = engine.subwords())
    fields["subwords"] = nb::make_tuple(subwords->controls, subwords->ends, engine.has_chat(),
                                        subwords->chat.has_thinking());
  return fields;
}

nb::dict step(Engine& engine, nb::handle prompt, Name mode, Params params, uint64_t seed) {
  Step result =
      engine.step(to_prompt(prompt), to_settings(mode, params, engine.token_names()), seed);
  nb::dict fields = from_trace(std::move(result.trace));
  fields["window_start"] = result.window_start;
  return fields;
}

nb::dict generate(Engine& engine, nb::handle prompt, Name mode, Params params, uint64_t seed,
                  double count) {
  return from_generation(engine.generate(
      to_prompt(prompt), to_settings(mode, params, engine.token_names()), seed, count));
}

nb::list generate_many(Engine& engine, nb::handle prompt, Name mode, Params params,
                       std::vector<uint64_t> seeds, double count) {
  ManyRuns many = engine.generate_many(
      to_prompt(prompt), to_settings(mode, params, engine.token_names()), std::move(seeds), count);
  for (;; check_signals()) {
    if (const RunsSoFar progress = many.advance(1); progress.runs) {
      return list_of(*progress.runs,
                     [](const ScoredGeneration& run) { return from_generation(run.generation); });
    }
  }
}

Speculator speculate(Engine& engine, Engine& draft, nb::handle prompt, Name mode, Params params,
                     uint64_t seed, double count, double lookahead) {
  engine.check_draft(draft.name(), draft.labels());
  const NextLogits ask = [&draft](std::span<const Token> text) {
    return draft.logits(Tokens(text.begin(), text.end()));
  };
  return engine.speculate({ask, draft.window(), draft.counts().has_value()}, to_prompt(prompt),
                          to_settings(mode, params, engine.token_names()), seed, count, lookahead);
}

nb::dict play_rounds(Speculator& speculator, size_t rounds) {
  return from_speculation(speculator.advance(rounds));
}

BeamSearcher search(Engine& engine, nb::handle prompt, double width, double count, Params params) {
  return engine.beam_search(to_prompt(prompt), width, count,
                            to_settings(params, engine.token_names()));
}

nb::object make_passes(BeamSearcher& searcher, size_t passes) {
  const std::optional<BeamSearch> found = searcher.advance(passes);
  if (!found) return nb::none();
  return from_beam_search(*found);
}

nb::tuple look_inside(Engine& engine, nb::handle prompt) {
  auto [found, states] = engine.look_inside(to_prompt(prompt));
  return nb::make_tuple(found.positions, found.added, found.start,
                        array_of(std::move(found.weights)),
                        list_of(states, [](const auto& state) { return array_of(state); }));
}

nb::tuple guess_from(Engine& engine, const Array<float>& state) {
  Guess guess = engine.guess_from(to_span(state));
  return nb::make_tuple(array_of(std::move(guess.logits)),
                        array_of(std::move(guess.probabilities)));
}

nb::object ending(Engine& engine, Ids drawn, Params params) {
  const auto found = engine.ending({{to_span(drawn)}}, to_settings(params, engine.token_names()));
  if (!found) return nb::none();
  return nb::make_tuple(name_of(found->reason), text_of(found->stop));
}

nb::object mask(Engine& engine, nb::handle pattern, Ids drawn) {
  return array_of(engine.mask(to_given(pattern), to_span(drawn)));
}

nb::dict tokenize(const Engine& engine, nb::handle prompt) {
  return from_encoding(engine.encode(to_prompt(prompt)));
}

nb::dict chat(const Engine& engine, const nb::bytes& question, bool is_given, bool thinks) {
  return from_encoding(engine.chat(to_text(question), is_given ? Thinking(thinks) : Thinking()));
}

nb::object merges(const Engine& engine, Token id) {
  const std::optional<TokenMerges> built = engine.merges(id);
  if (!built) return nb::none();
  return nb::make_tuple(array_of(built->bytes), list_of(built->merges, [](const Merge& each) {
                          return nb::make_tuple(each.rank, each.left, each.right, each.result,
                                                each.offset);
                        }));
}

nb::str decode(const Engine& engine, Ids ids) { return text_of(engine.decode(to_span(ids))); }

size_t read_ahead(Engine& engine, nb::handle prompt, size_t most) {
  return engine.read_ahead(to_prompt(prompt), most);
}

nb::object from_logits(const Engine& engine, std::span<const double> next) {
  return engine.counts() ? array_of(std::vector<double>(next.begin(), next.end()))
                         : array_of(std::vector<float>(next.begin(), next.end()));
}

nb::object logits(Engine& engine, nb::handle prompt) {
  return from_logits(engine, engine.logits(to_prompt(prompt)));
}

std::vector<nb::object> logits_many(Engine& engine, const nb::list& prompts) {
  std::vector<Prompt> all;
  for (const nb::handle prompt : prompts) all.push_back(to_prompt(prompt));
  std::vector<nb::object> rows(all.size());
  engine.logits_many(std::move(all), [&](size_t index, std::span<const double> next) {
    rows[index] = from_logits(engine, next);
  });
  return rows;
}

nb::tuple score_text(Engine& engine, nb::handle prompt, double start) {
  Score result = engine.score(to_prompt(prompt), start);
  return nb::make_tuple(array_of(std::move(result.log_probabilities)), result.perplexity);
}

nb::dict check(Engine& engine, Name mode, Params params, size_t vocabulary) {
  return from_plan(engine.plan(to_settings(mode, params, {vocabulary})));
}

nb::dict sample_logits(Engine& engine, Numbers logits, Name mode, Params params, uint64_t seed,
                       uint64_t position, Ids history, const Array<uint32_t>& counts) {
  return from_trace(engine.sample(to_vector(logits), to_settings(mode, params, {logits.size()}),
                                  seed, position, {{to_span(history), to_span(counts)}}));
}

nb::dict pick(Numbers probabilities, double u) {
  return from_draw(Engine::pick(to_vector(probabilities), u));
}

nb::object tally_draws(Numbers probabilities, uint64_t seed, uint64_t position, double count) {
  return array_of(Engine::tally(to_vector(probabilities), seed, position, count));
}

nb::object to_logits(Numbers probabilities) {
  return array_of(Engine::logits_from_probabilities(to_vector(probabilities)));
}

nb::object nucleus(Numbers probabilities, Numbers ps, Name rule) {
  return array_of(Engine::nucleus_sizes(to_vector(probabilities), to_span(ps), to_given(rule)));
}

nb::object breakers(const Names& labels, Params params) {
  return array_of(Engine::breaker_ids(labels, to_settings(params, {labels.size()})));
}

void check_key(std::string_view argument, Name key, const Names& known) {
  place_of_key(argument, to_given(key), known);
}

void define(nb::module_& module) {
  nb::register_exception_translator(raise_value_error);
  interrupt_check = check_signals;
  nb::class_<Engine>(module, "Engine")
      .def("describe", describe)
      .def("step", step)
      .def("generate", generate)
      .def("generate_many", generate_many)
      .def("speculate", speculate, nb::keep_alive<0, 1>(), nb::keep_alive<0, 2>())
      .def("beam_search", search, nb::keep_alive<0, 1>())
      .def("look_inside", look_inside)
      .def("guess_from", guess_from)
      .def("ending", ending)
      .def("mask", mask)
      .def("tokenize", tokenize)
      .def("chat", chat)
      .def("merges", merges)
      .def("decode", decode)
      .def("read_ahead", read_ahead)
      .def("logits", logits)
      .def("logits_many", logits_many)
      .def("score", score_text)
      .def("check", check)
      .def("sample", sample_logits)
      .def("window_start", &Engine::window_start)
      .def("cache_bytes", &Engine::cache_bytes)
      .def("tokens_read", &Engine::tokens_read);
  nb::class_<Speculator>(module, "Speculator").def("advance", play_rounds);
  nb::class_<BeamSearcher>(module, "BeamSearcher").def("advance", make_passes);
  nb::class_<ModelReader>(module, "Reader")
      .def("__init__", start_reading)
      .def("wanted", wanted_file)
      .def("feed", feed)
      .def("end_file", &ModelReader::end_file)
      .def("skip_file", &ModelReader::skip_file)
      .def("finish", finish);
  module.def("pick", pick)
      .def("tally", tally_draws)
      .def("logits_from_probabilities", to_logits)
      .def("nucleus_sizes", nucleus)
      .def("breaker_ids", breakers)
      .def("distinct_labels", Engine::distinct_labels)
      .def("check_key", check_key)
      .def("kernels_are_sound", Engine::kernels_are_sound);
  define_own_text(module);
#ifdef TOKENSTEP_SIMD
  module.attr("SIMD") = true;
#else
  module.attr("SIMD") = false;
#endif
}

}  // namespace
}  // namespace tokenstep::bindings

NB_MODULE(_core, module) { tokenstep::bindings::define(module); }  // NOLINT: a library's macro
