#include <cmath>
#include <numeric>

#include "engine.h"
#include "support/helpers.h"
#include "support/tiny_model.h"
#include "text/character_tokenizer.h"

using namespace tokenstep;

namespace {

struct Fixture {
  Engine engine{TinyModel().bytes()};
  NextLogits next = [this](std::span<const Token> text) {
    return engine.logits(std::vector<Token>(text.begin(), text.end()));
  };
};

double log_probability(const NextLogits& next, std::vector<Token> text,
                       std::span<const Token> more) {
  double sum = 0;
  for (const Token token : more) {
    const auto logits = next(text);
    double total = 0;
    for (const double logit : logits) total += std::exp(logit);
    sum += logits[token] - std::log(total);
    text.push_back(token);
  }
  return sum;
}

BeamSearch search_of(const NextLogits& next, const BeamTask& task, const Settings& settings = {}) {
  const CharacterTokenizer letters(U"abcdefg");
  PatternMasks masks(letters);
  const Plan plan = make_plan(settings);
  return BeamSearcher(one_by_one(next), task, plan, {letters, masks, plan.text})
      .advance()
      .value_or(BeamSearch{});
}

}  // namespace

TEST_CASE_FIXTURE(Fixture, "generate equals that many steps") {
  const Settings settings{"top-k",
                          {{"temperature", 3.0}, {"topK", 5.0}, {"frequencyPenalty", 0.1}}};
  for (std::u16string text : {u"", u"ab?", u"a\r"}) {
    for (const Token token : engine.generate(text, settings, 5, 90).tokens) {
      REQUIRE(engine.step(text, settings, 5).trace.draw.id == token);
      text += TinyModel::kCharacters[token];
    }
  }
}

TEST_CASE_FIXTURE(Fixture, "an empty prompt is read as a newline, at position 0") {
  const Trace empty = engine.step(u"", {}, 1).trace;
  CHECK(empty.position == 0);
  CHECK(empty.logits == engine.step(u"\n", {}, 1).trace.logits);
}

TEST_CASE_FIXTURE(Fixture, "ids are a prompt, and decode to their text") {
  const std::vector<Token> ids{4, 2, 3, 1, 0};
  CHECK(engine.decode(ids) == "cab \n");
  CHECK(engine.step(ids, {}, 1).trace.logits == engine.step(u"cab \n", {}, 1).trace.logits);
  check_refused([&] { engine.logits(std::vector<Token>{7}); }, "from 0 to 6; got 7");
}

TEST_CASE_FIXTURE(Fixture, "a param of the wrong type is refused") {
  check_refused([&] { engine.plan({"top-p", {{"topP", "high"}}}); }, "wrong type");
}

TEST_CASE_FIXTURE(Fixture, "a score is the textbook's, across the hops of the window") {
  const std::vector<Token> text = engine.generate(u"a", {"temperature"}, 3, 90).tokens;
  const Score whole = engine.score(text, 1);
  REQUIRE(whole.log_probabilities.size() == 89);
  const double expected = log_probability(next, {text[0]}, std::span(text).subspan(1));
  CHECK(std::abs(std::log(whole.perplexity) + expected / 89) < 1e-12);
  CHECK(engine.score(text, 89).log_probabilities.at(0) == whole.log_probabilities.back());
  CHECK(engine.score(u"", 1).perplexity == 1);
  check_refused([&] { engine.score(text, 0); }, "from 1 to 90; got 0");
}

TEST_CASE_FIXTURE(Fixture, "a beam of one is greedy") {
  const BeamSearch search = engine.beam_search(u"cab", 1, 60).advance().value_or(BeamSearch{});
  CHECK(search.beams.at(0).generation.tokens == engine.generate(u"cab", {"greedy"}, 0, 60).tokens);
}

TEST_CASE_FIXTURE(Fixture, "a beam that prunes nothing before its last step is exhaustive") {
  // Eight beams hold all 7 first tokens of the model, and all 8 three-token texts of two letters.
  const NextLogits two_letters = [&](std::span<const Token> text) {
    Logits logits = next(text);
    logits.resize(2);
    return logits;
  };
  struct Row {
    NextLogits logits;
    Token letters;
    size_t steps;
  };
  for (const Row& row : {Row{next, 7, 2}, Row{two_letters, 2, 4}}) {
    const std::vector<Token> prompt{3, 1, 4};
    std::vector<std::pair<double, std::vector<Token>>> all;
    for (Token code = 0; code < std::pow(row.letters, row.steps); ++code) {
      std::vector<Token> text;
      for (Token rest = code; text.size() < row.steps; rest /= row.letters)
        text.push_back(rest % row.letters);
      all.emplace_back(log_probability(row.logits, prompt, text), text);
    }
    std::ranges::sort(all, std::greater{});
    const BeamSearch search = search_of(row.logits, {prompt, 8, static_cast<double>(row.steps)});
    REQUIRE(search.beams.size() == 8);
    for (size_t rank = 0; rank < 8; ++rank) {
      CHECK(search.beams[rank].generation.tokens == all[rank].second);
      CHECK(std::abs(search.beams[rank].score - all[rank].first) < 1e-12);
    }
  }
}

TEST_CASE("a beam that has ended is set aside with its score, and frees its place") {
  // After any text: 0.6 for a, 0.3 for b, which stops, and 0.1 for c.
  const std::array logits{std::log(0.6F), std::log(0.3F), std::log(0.1F)};
  const NextLogits next = [&](std::span<const Token> /*text*/) { return widened(logits); };
  const auto best_under = [&](double penalty) {
    return search_of(next, {{}, 2, 3},
                     {.params = {{"stop", Names{"b"}}, {"lengthPenalty", penalty}}})
        .beams;
  };
  const std::vector<Beam> plain = best_under(0);
  REQUIRE(plain.size() == 2);
  CHECK(plain[0].generation.text == "b");
  CHECK(plain[1].generation.text == "aaa");
  CHECK(std::abs(std::exp(plain[0].score) - 0.3) < 1e-6);
  CHECK(std::abs(std::exp(plain[1].score) - 0.216) < 1e-6);
  // For each token: 0.6 for aaa, 0.476 for aab, 0.424 for ab and 0.3 for b.
  const std::vector<Beam> by_token = best_under(1);
  CHECK(by_token.at(0).generation.text == "aaa");
  CHECK(by_token.at(1).generation.text == "aab");
}

TEST_CASE_FIXTURE(Fixture, "greedy speculation is greedy, whatever the draft") {
  const std::array<float, 7> always_a{0, 0, 9, 0, 0, 0, 0};
  const NextLogits stubborn = [&](std::span<const Token> /*text*/) { return widened(always_a); };
  const Settings settings{"greedy", {{"frequencyPenalty", 0.3}}};
  for (const std::u16string prompt : {u"", u"ab?", u"a\r"}) {
    const std::vector<Token> expected = engine.generate(prompt, settings, 0, 150).tokens;
    for (const NextLogits& draft : {stubborn, next}) {
      const Speculation run =
          engine.speculate({draft, engine.window()}, prompt, settings, 0, 150, 16).advance();
      CHECK(run.generation.value_or(Generation{}).tokens == expected);
    }
  }
}

TEST_CASE_FIXTURE(Fixture, "a pattern ends a run that it has completed") {
  const Generation run = engine.generate(u"a", {.params = {{"pattern", "c(ab){2}[^\\s]"}}}, 1, 50);
  CHECK(run.text.starts_with("cabab"));
  CHECK(run.tokens.size() == 6);
  CHECK(run.stopped == Stopped::kPattern);
}

TEST_CASE_FIXTURE(Fixture, "each head's attention adds up to 1") {
  const Attention attention =
      engine.look_inside(u"abc cab abc cab abc cab abc cab abc cab").attention;
  REQUIRE(attention.weights.size() ==
          engine.shape().layers * engine.shape().heads * attention.positions);
  for (size_t start = 0; start < attention.weights.size(); start += attention.positions) {
    const auto row = std::span(attention.weights).subspan(start, attention.positions);
    CHECK(std::abs(std::accumulate(row.begin(), row.end(), 0.0) - 1) < 1e-5);
  }
}
