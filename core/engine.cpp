#include "engine.h"

#include <algorithm>
#include <iterator>

#include "base/portable_math.h"
#include "sampling/breakers.h"
#include "sampling/probabilities.h"

namespace tokenstep {
namespace {

constexpr double kMostDraws = 1e7;
constexpr size_t kMostSeeds = 10'000;

void check_ids(std::string_view argument, std::span<const Token> ids, size_t vocabulary) {
  Token largest = 0;
  for (const Token id : ids) largest = std::max(largest, id);
  if (!ids.empty()) require_id(argument, largest, vocabulary);
}

// A kept text's ids were checked as they came.
void check_ids(std::string_view argument, const History& history, size_t vocabulary) {
  if (history.index == nullptr) check_ids(argument, history.tokens, vocabulary);
}

std::vector<std::string_view> without_optional(std::vector<std::string_view> order) {
  for (const Stage& stage : all_stages()) {
    if (stage.is_optional) std::erase(order, stage.name);
  }
  return order;
}

Facts rules_of(const Runtime& runtime) {
  Facts rules;
  for (const Stage& stage : all_stages()) {
    if (stage.rules == nullptr) continue;
    std::ranges::move(stage.rules(runtime.family), std::back_inserter(rules));
  }
  return rules;
}

size_t first_seen(size_t length, size_t window, bool is_counts) {
  return is_counts ? length - std::min(length, window) : window_start(length, window);
}

}  // namespace

Engine::Engine(Model model)
    : network_(std::make_shared<Network>(std::move(model))),
      lexicon_(std::make_shared<Lexicon>(*network_->model.tokenizer)) {}

Engine::Engine(CountModel counts)
    : counts_(std::move(counts)),
      lexicon_(std::make_shared<Lexicon>(counts_->corpus().tokenizer)) {}

size_t Engine::window() const {
  return counts_ ? counts_->settings().context : model().text_window();
}

size_t Engine::window_start(size_t length) const {
  return first_seen(length, window(), counts_.has_value());
}

size_t Engine::brief_batch() const {
  return counts_ ? Transformer::kBatchSize : predictor().brief_batch();
}

Encoding Engine::encode(Prompt prompt) const {
  if (const auto* text = std::get_if<std::u16string>(&prompt)) return tokenizer().encode(*text);
  auto& ids = std::get<std::vector<Token>>(prompt);
  check_ids("prompt", ids, vocabulary_size());
  const Spacing spacing = tokenizer().spacing_at_end(ids);
  return {.tokens = std::move(ids), .spacing = spacing};
}

std::string Engine::decode(std::span<const Token> ids) const {
  check_ids("ids", ids, vocabulary_size());
  return tokenizer().decode(ids);
}

Encoding Engine::chat(std::u16string_view question, Thinking thinking) const {
  return tokenizer().encode_chat(question, thinking);
}

std::optional<TokenMerges> Engine::merges(Token id) const {
  check_ids("id", std::span(&id, 1), vocabulary_size());
  return tokenizer().merges_of(id);
}

size_t Engine::read_ahead(Prompt prompt, size_t most) {
  const Encoding text = encode(std::move(prompt));
  return counts_ ? 0 : predictor().read_ahead(text.tokens, most);
}

Logits Engine::logits(Prompt prompt) { return next_logits()(encode(std::move(prompt)).tokens); }

void Engine::logits_many(std::vector<Prompt> prompts, const LogitsReceiver& receive) {
  std::vector<Tokens> texts;
  texts.reserve(prompts.size());
  for (Prompt& prompt : prompts) texts.push_back(encode(std::move(prompt)).tokens);
  many_logits()(std::vector<std::span<const Token>>(texts.begin(), texts.end()), receive);
}

Step Engine::step(Prompt prompt, const Settings& settings, uint64_t seed) {
  const Plan checked = plan(settings);
  const size_t length = std::visit([](const auto& given) { return given.size(); }, prompt);
  const Encoding text = encode(std::move(prompt));
  Trace trace =
      sample(next_logits()(text.tokens), checked, seed, text.tokens.size(), {{text.tokens}});
  std::ranges::copy(text.notices, std::back_inserter(trace.notices));
  const size_t first = window_start(text.tokens.size());
  if (counts_ && first == text.tokens.size()) return {std::move(trace), length};
  return {std::move(trace), first == 0 && !counts_ ? 0 : text.offset_of(first)};
}

Continuation Engine::start(Prompt prompt, const Settings& settings, uint64_t seed) {
  const Plan checked = plan(settings);
  return {encode(std::move(prompt)), checked, stop_checker(checked), seed};
}

Generation Engine::generate(Prompt prompt, const Settings& settings, uint64_t seed, double count) {
  Continuation run = start(std::move(prompt), settings, seed);
  const size_t most = checked_whole("count", count, 0, kLongestRun);
  const NextLogits next = next_logits();
  while (run.drawn().size() < most && !run.has_ended()) {
    run.append(draw(run.chances(next(run.text())), run.u()).id);
  }
  return run.result();
}

ManyRuns Engine::generate_many(Prompt prompt, const Settings& settings, std::vector<uint64_t> seeds,
                               double count, bool in_slices) {
  Continuation run = start(std::move(prompt), settings, 0);
  checked_whole(Message("lengthOf", "seeds"), seeds.size(), 0, kMostSeeds);
  const size_t runs = std::max<size_t>(seeds.size(), 1);
  const size_t most = checked_whole("count", count, 0,
                                    std::min(kLongestRun, static_cast<size_t>(kMostDraws) / runs));
  const size_t batch = in_slices ? brief_batch() : Transformer::kBatchSize;
  ManyRuns::Task task{std::move(seeds), most, batch, batch, in_slices};
  if (counts_)
    return {many_logits(), [](auto... /*all*/) { return 0U; }, std::move(run), std::move(task)};
  task.width = std::min(batch, predictor().room_for(run.text().size() + most, most));
  return {many_logits(), std::bind_front(&Predictor::read_ahead, &predictor()), std::move(run),
          std::move(task)};
}

void Engine::check_draft(std::string_view draft_name, const Names& draft_labels) const {
  if (draft_labels == labels()) return;
  throw InputError(Message("otherVocabulary", as_typed(draft_name)).about("draft"));
}

Speculator Engine::speculate(Draft draft, Prompt prompt, const Settings& settings, uint64_t seed,
                             double count, double lookahead) {
  NextLogits checked_draft = [size = vocabulary_size(),
                              draft = std::move(draft)](std::span<const Token> text) {
    Logits next =
        draft.next_logits(text.subspan(first_seen(text.size(), draft.window, draft.is_counts)));
    if (next.size() == size) return next;
    refuse(Message("draftSize").about("draft"), Message("thatOfTarget"), next.size());
  };
  return {logits_from(), std::move(checked_draft), start(std::move(prompt), settings, seed), count,
          lookahead};
}

Score Engine::score(Prompt prompt, double start) {
  if (!counts_)
    return tokenstep::score(by_softmax(many_logits()), encode(std::move(prompt)).tokens, start);
  // What comes before an unknown token is scored too, though it is no context for what follows.
  const auto* const text = std::get_if<std::u16string>(&prompt);
  const BrokenEncoding all = text == nullptr ? BrokenEncoding{encode(std::move(prompt))}
                                             : counts_->corpus().tokenizer.encode_all(*text);
  const auto log_probabilities = [&](std::span<const Token> tokens, size_t index) {
    std::vector<double> found;
    for (; index < tokens.size(); ++index) {
      if (interrupt_check != nullptr) interrupt_check();
      const auto later = std::ranges::upper_bound(all.breaks, index);
      const size_t first = later == all.breaks.begin() ? 0 : *std::prev(later);
      const auto before = tokens.first(index).subspan(first);
      found.push_back(portable::log(counts_->probability(before, tokens[index])));
    }
    return found;
  };
  return tokenstep::score(log_probabilities, all.encoding.tokens, start);
}

BeamSearcher Engine::beam_search(Prompt prompt, double width, double count, Settings settings) {
  const Encoding text = encode(std::move(prompt));
  // Every stage that was given is then in the plan, to be applied or named in a notice.
  settings.mode = "combined";
  settings.params.try_emplace("promptLength", static_cast<double>(text.tokens.size()));
  const Plan checked = plan(settings);
  const auto seen_from = [window = window(), is_counts = counts_.has_value()](size_t length) {
    return first_seen(length, window, is_counts);
  };
  return {many_logits(),
          {text.tokens, width, count, text.spacing, brief_batch(), seen_from},
          checked,
          stop_checker(checked)};
}

Inside Engine::look_inside(Prompt prompt) {
  return predictor().look_inside(encode(std::move(prompt)).tokens);
}

Guess Engine::guess_from(std::span<const float> state) {
  Guess guess{predictor().unembed(state)};
  guess.probabilities =
      probabilities_by_id(initial_distribution(widened(guess.logits)), vocabulary_size());
  return guess;
}

Engine Engine::with(CountSettings settings) const {
  Engine other = *this;
  other.counts_ = count_model().with(settings);
  return other;
}

Followers Engine::followers(Prompt prompt) const {
  return followers_of(count_model(), encode(std::move(prompt)).tokens);
}

std::vector<TextPlace> Engine::places(Prompt prompt, Token token, size_t most) const {
  check_ids("id", {&token, 1}, vocabulary_size());
  return places_of(count_model(), encode(std::move(prompt)).tokens, token, most);
}

Copied Engine::copied(Prompt written) const {
  return copied_in(count_model(), encode(std::move(written)).tokens);
}

Names Engine::texts_after(Prompt prompt, std::span<const Token> ids) const {
  check_ids("ids", ids, vocabulary_size());
  Spacing spacing = encode(std::move(prompt)).spacing;
  Names texts;
  for (const Token id : ids) texts.push_back(tokenizer().added_by(spacing, id));
  return texts;
}

const CountModel& Engine::count_model() const {
  if (!counts_) throw std::logic_error("A transformer has no counts.");
  return *counts_;
}

Predictor& Engine::predictor() const {
  if (counts_) throw InputError(Message("countsLackLayers"));
  return network_->predictor;
}

NextLogits Engine::next_logits() const {
  if (!counts_)
    return [&own = predictor()](std::span<const Token> text) { return widened(own.logits(text)); };
  return [counts = *counts_](std::span<const Token> text) {
    if (interrupt_check != nullptr) interrupt_check();
    return counts.logits(text);
  };
}

ManyLogits Engine::many_logits() const {
  if (!counts_) return std::bind_front(&Predictor::logits_of_each, &predictor());
  return one_by_one(next_logits());
}

LogitsFrom Engine::logits_from() const {
  if (!counts_) return std::bind_front(&Predictor::logits_from, &predictor());
  return [next = next_logits()](std::span<const Token> text, size_t shortest) {
    LogitRows found{.passes = 1};
    for (size_t length = shortest; length <= text.size(); ++length)
      found.rows.push_back(next(text.first(length)));
    return found;
  };
}

Catalogue Engine::catalogue() {
  Catalogue all{
      .stages = all_stages(),
      .general_parameters = general_parameters(),
      .all_parameters = all_parameters(),
      .own_order = own_runtime().order,
  };
  for (const std::string_view name : kModes) {
    all.modes.push_back({name});
    for (const Stage& stage : all.stages) {
      if (mode_has(name, stage)) all.modes.back().stages.push_back(stage.name);
    }
  }
  for (const Runtime& runtime : other_runtimes())
    all.runtimes.push_back({&runtime, rules_of(runtime), without_optional(runtime.order)});
  return all;
}

Plan Engine::plan(const Settings& settings) {
  Plan checked = make_plan(settings, &lexicon_->labels);
  if (!checked.text.pattern.empty()) lexicon_->masks.check(checked.text.pattern);
  return checked;
}

std::vector<std::string_view> Engine::usual_order(const Plan& plan) {
  return without_optional(plan.order);
}

Trace Engine::sample(std::vector<double> logits, const Plan& plan, uint64_t seed, uint64_t position,
                     TextView text, LastDistribution* last) {
  const size_t vocabulary = logits.size();
  const bool is_own = vocabulary == vocabulary_size();
  const auto fits = is_own ? stop_checker(plan).fitting(text, 0) : std::vector<uint8_t>();
  const Tokenizer* const own = is_own ? &tokenizer() : nullptr;
  Trace trace = tokenstep::sample(std::move(logits), plan,
                                  {vocabulary, seed, position, text.history, fits, own}, last);
  if (!fits.empty() && !plan.text.pattern_start && !text.history.tokens.empty()) {
    const Message notice("patternStartsHere", "promptLength");
    trace.notices.push_back(notice);
  }
  return trace;
}

Trace Engine::sample(std::vector<double> logits, const Settings& settings, uint64_t seed,
                     uint64_t position, TextView text) {
  check_ids("history", text.history, logits.size());
  const size_t totals = text.history.totals.size();
  if (totals != 0 && totals != logits.size())
    refuse(Message("lengthOf", "counts"), Message("thatOfLogits"), totals);
  return sample(std::move(logits), plan(settings), seed, position, text, &lexicon_->last_sampled);
}

void Engine::revise(KeptText& text, size_t unchanged, std::span<const Token> ids, size_t vocabulary,
                    std::string_view argument) {
  check_ids(argument, ids, vocabulary);
  checked_whole("unchanged", unchanged, 0, text.tokens().size());
  if (unchanged == 0) text = KeptText();
  text.truncate(unchanged);
  for (const Token id : ids) text.append(id);
}

std::vector<uint8_t> Engine::mask(const Given& pattern, std::span<const Token> drawn) {
  check_ids("ids", drawn, vocabulary_size());
  return lexicon_->masks.fitting(pattern.as_text("pattern"), {drawn});
}

std::optional<Ending> Engine::ending(TextView drawn, const Settings& settings) {
  check_ids("ids", drawn.history, vocabulary_size());
  return stop_checker(plan(settings)).ending(drawn, drawn.history.tokens.size());
}

std::optional<PatternMatch> Engine::find(const Given& pattern, std::u16string_view text) {
  return find_pattern(pattern.as_text("pattern"), text);
}

Draw Engine::pick(std::vector<double> probabilities, double u) {
  if (std::isnan(u) || u < 0 || u >= 1) refuse("u", Message("belowOne"), u);
  return draw(checked_distribution(std::move(probabilities)), u);
}

std::vector<uint32_t> Engine::tally(std::vector<double> probabilities, uint64_t seed,
                                    uint64_t position, double count) {
  const size_t draws = checked_whole("count", count, 0, kMostDraws);
  return tokenstep::tally(checked_distribution(std::move(probabilities)), {seed, position}, draws);
}

std::vector<double> Engine::logits_from_probabilities(std::vector<double> probabilities) {
  return tokenstep::logits_from_probabilities(std::move(probabilities));
}

std::vector<uint32_t> Engine::nucleus_sizes(std::vector<double> probabilities,
                                            std::span<const double> ps, const Given& rule) {
  const std::string name = rule.as_name("rule");
  if (name != "reaches" && name != "exceeds")
    refuse("rule", Message("eitherOf", as_typed("reaches"), as_typed("exceeds")), rule.described());
  return tokenstep::nucleus_sizes(std::move(probabilities), ps, name == "exceeds");
}

Tokens Engine::breaker_ids(Names labels, const Settings& settings) {
  TokenLabels others(std::move(labels));
  return tokenstep::breaker_ids(settings, others);
}

bool Engine::kernels_are_sound() { return kernels::passes_self_check(kernels::fastest()); }

}  // namespace tokenstep
