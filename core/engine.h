#pragma once

#include <variant>

#include "base/interrupt.h"
#include "counting/evidence.h"
#include "decoding/beam_search.h"
#include "decoding/many_runs.h"
#include "decoding/pattern/search.h"
#include "decoding/score.h"
#include "decoding/speculation.h"
#include "hub/model_reader.h"
#include "model/predictor.h"
#include "sampling/params_reader.h"
#include "sampling/trace.h"
#include "training/trainer.h"

// All that bindings call. Bad input throws InputError, and leaves the engine usable.
namespace tokenstep {

using Prompt = std::variant<std::u16string, std::vector<Token>>;

struct Step {
  Trace trace;
  size_t window_start;  // Where the model's view of the prompt begins: in UTF-16 units, or in ids.
};

// A model that has passed `check_draft`. It is given only as much of a text as its window holds.
struct Draft {
  NextLogits next_logits;
  size_t window;
  bool is_counts = false;  // Its window is then its context, and makes no hops.
};

// What bindings and pages are generated from.
struct Catalogue {
  struct Mode {
    std::string_view name;
    std::vector<std::string_view> stages;
  };
  struct Profile {
    const Runtime* runtime;
    Facts rules;
    std::vector<std::string_view> usual_order;
  };

  std::span<const Stage> stages;
  std::vector<const Parameter*> general_parameters;
  std::vector<const Parameter*> all_parameters;
  std::vector<Mode> modes;
  std::vector<std::string_view> own_order;  // With the optional stages.
  std::vector<Profile> runtimes;
};

// The guess from one state, by id.
struct Guess {
  std::vector<float> logits;
  std::vector<double> probabilities;
};

// One transformer with its cache, or one count model. Every result depends on the arguments alone.
class Engine {
 public:
  explicit Engine(Model model);
  explicit Engine(Bytes file) : Engine(load_model(file)) {}
  explicit Engine(CountModel counts);

  [[nodiscard]] std::string name() const { return counts_ ? counts_->name() : model().name; }
  [[nodiscard]] size_t window() const;
  [[nodiscard]] size_t vocabulary_size() const { return tokenizer().size(); }
  [[nodiscard]] const Names& labels() const { return lexicon_->labels.by_id(); }
  [[nodiscard]] TokenNames token_names() const { return {vocabulary_size(), &lexicon_->labels}; }
  // Counts have none of these five.
  [[nodiscard]] size_t weights() const { return counts_ ? 0 : model().weights; }
  [[nodiscard]] size_t weight_bits() const { return counts_ ? 0 : model().weight_bits; }
  [[nodiscard]] Shape shape() const { return counts_ ? Shape{} : model().shape; }
  [[nodiscard]] uint64_t cache_bytes() const { return counts_ ? 0 : predictor().cache().bytes(); }
  [[nodiscard]] uint64_t tokens_read() const { return counts_ ? 0 : predictor().tokens_read(); }
  // "8-bit" only if that rounded something.
  [[nodiscard]] std::string_view precision() const {
    return name_of(counts_ ? Precision::kPublished : model().precision);
  }
  // About settings in the model's files that are not applied.
  [[nodiscard]] Notices notices() const { return counts_ ? Notices() : model().notices; }
  [[nodiscard]] const Subwords* subwords() const { return tokenizer().subwords(); }
  [[nodiscard]] bool has_chat() const {
    return subwords() != nullptr && subwords()->chat.is_usable();
  }
  [[nodiscard]] size_t window_start(size_t length) const;
  // How many texts or tokens one pass can take, and still be brief enough for a page.
  [[nodiscard]] size_t brief_batch() const;
  [[nodiscard]] const std::optional<CountModel>& counts() const { return counts_; }

  [[nodiscard]] Encoding encode(Prompt prompt) const;
  [[nodiscard]] std::string decode(std::span<const Token> ids) const;  // UTF-8.
  [[nodiscard]] const std::string& label(Token id) const { return labels().at(id); }
  [[nodiscard]] Encoding chat(std::u16string_view question, Thinking thinking = {}) const;
  [[nodiscard]] std::optional<TokenMerges> merges(Token id) const;

  size_t read_ahead(Prompt prompt, size_t most);
  Logits logits(Prompt prompt);  // A transformer's are floats, widened.
  void logits_many(std::vector<Prompt> prompts, const LogitsReceiver& receive);
  Step step(Prompt prompt, const Settings& settings, uint64_t seed);
  // Takes `count` steps, or fewer if the text ends.
  Generation generate(Prompt prompt, const Settings& settings, uint64_t seed, double count);
  void check_draft(std::string_view draft_name, const Names& draft_labels) const;
  // The engine, or a copy of it, must outlive what these three give.
  // What `generate` gives for each seed. In slices, each pass is brief and the runs are scored.
  ManyRuns generate_many(Prompt prompt, const Settings& settings, std::vector<uint64_t> seeds,
                         double count, bool in_slices = false);
  Speculator speculate(Draft draft, Prompt prompt, const Settings& settings, uint64_t seed,
                       double count, double lookahead);
  // The settings' mode is not read.
  BeamSearcher beam_search(Prompt prompt, double width, double count, Settings settings = {});
  Score score(Prompt prompt, double start);

  // These are a transformer's alone. The lens is the guess from each state that is inside.
  Inside look_inside(Prompt prompt);
  Guess guess_from(std::span<const float> state);

  // These are a count model's alone. Another for the same text shares all that is large.
  [[nodiscard]] Engine with(CountSettings settings) const;
  [[nodiscard]] Followers followers(Prompt prompt) const;
  [[nodiscard]] std::vector<TextPlace> places(Prompt prompt, Token token, size_t most) const;
  [[nodiscard]] Copied copied(Prompt written) const;
  // What each token would add to the prompt's text.
  [[nodiscard]] Names texts_after(Prompt prompt, std::span<const Token> ids) const;

  // These use the vocabulary, for a pattern or stop strings, but not the weights.
  Plan plan(const Settings& settings);
  Trace sample(std::vector<double> logits, const Settings& settings, uint64_t seed,
               uint64_t position, TextView text);
  std::vector<uint8_t> mask(const Given& pattern, std::span<const Token> drawn);
  // Whether the last of the drawn tokens ends a run.
  std::optional<Ending> ending(TextView drawn, const Settings& settings);

  // These need no model.
  static Catalogue catalogue();
  // Cuts a kept text to its first `unchanged` tokens, and adds the ids. With 0 it starts anew, and
  // may have another vocabulary.
  static void revise(KeptText& text, size_t unchanged, std::span<const Token> ids,
                     size_t vocabulary, std::string_view argument);
  static std::vector<std::string_view> usual_order(const Plan& plan);
  static Draw pick(std::vector<double> probabilities, double u);
  static std::vector<uint32_t> tally(std::vector<double> probabilities, uint64_t seed,
                                     uint64_t position, double count);
  static std::vector<double> logits_from_probabilities(std::vector<double> probabilities);
  static std::vector<uint32_t> nucleus_sizes(std::vector<double> probabilities,
                                             std::span<const double> ps, const Given& rule);
  static Names distinct_labels(Names texts) { return TokenLabels(std::move(texts)).by_id(); }
  static Tokens breaker_ids(Names labels, const Settings& settings);
  static std::optional<PatternMatch> find(const Given& pattern, std::u16string_view text);
  static bool kernels_are_sound();

 private:
  struct Network {
    explicit Network(Model loaded) : model(std::move(loaded)), predictor(model) {}

    Model model;
    Predictor predictor;
  };
  struct Lexicon {
    explicit Lexicon(const Tokenizer& own) : tokenizer(own), masks(own), labels(own) {}

    const Tokenizer& tokenizer;
    PatternMasks masks;
    TokenLabels labels;
    LastDistribution last_sampled;
  };

  [[nodiscard]] const Model& model() const { return network_->model; }
  [[nodiscard]] const CountModel& count_model() const;
  // Throws InputError for counts.
  [[nodiscard]] Predictor& predictor() const;
  [[nodiscard]] const Tokenizer& tokenizer() const { return lexicon_->tokenizer; }
  [[nodiscard]] NextLogits next_logits() const;
  [[nodiscard]] ManyLogits many_logits() const;
  [[nodiscard]] LogitsFrom logits_from() const;
  StopChecker stop_checker(const Plan& plan) { return {tokenizer(), lexicon_->masks, plan.text}; }
  Trace sample(std::vector<double> logits, const Plan& plan, uint64_t seed, uint64_t position,
               TextView text, LastDistribution* last = nullptr);
  Continuation start(Prompt prompt, const Settings& settings, uint64_t seed);

  // It has one of the two.
  std::shared_ptr<Network> network_;
  std::optional<CountModel> counts_;
  std::shared_ptr<Lexicon> lexicon_;
};

}  // namespace tokenstep
