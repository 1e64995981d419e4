#include <cmath>

#include "engine.h"
#include "support/helpers.h"
#include "support/tiny_model.h"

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

}  // namespace

TEST_CASE_FIXTURE(Fixture, "generate equals that many steps") {
  const Settings settings{"top-k",
                          {{"temperature", 3.0}, {"topK", 5.0}, {"frequencyPenalty", 0.1}}};
  for (std::u16string text : {u"", u"ab?", u"a\r"}) {
    for (const Token token : engine.generate(text, settings, 5, 90)) {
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
  check_refused([] { Engine::plan({"top-p", {{"topP", "high"}}}); }, "wrong type");
}

TEST_CASE_FIXTURE(Fixture, "a score is the textbook's, across the hops of the window") {
  const std::vector<Token> text = engine.generate(u"a", {"temperature"}, 3, 90);
  const Score whole = engine.score(text, 1);
  REQUIRE(whole.log_probabilities.size() == 89);
  const double expected = log_probability(next, {text[0]}, std::span(text).subspan(1));
  CHECK(std::abs(std::log(whole.perplexity) + expected / 89) < 1e-12);
  CHECK(engine.score(text, 89).log_probabilities.at(0) == whole.log_probabilities.back());
  CHECK(engine.score(u"", 1).perplexity == 1);
  check_refused([&] { engine.score(text, 0); }, "from 1 to 90; got 0");
}

TEST_CASE_FIXTURE(Fixture, "a beam of one is greedy") {
  const BeamSearch search = engine.beam_search(u"cab", 1, 60);
  CHECK(continuation(search, search.beams.at(0)) == engine.generate(u"cab", {"greedy"}, 0, 60));
}

TEST_CASE_FIXTURE(Fixture, "a beam that prunes nothing before its last step is exhaustive") {
  // Eight beams hold all 7 first tokens of the model, and all 8 three-token texts of two letters.
  const NextLogits two_letters = [&](std::span<const Token> text) { return next(text).first(2); };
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
    BeamProgress progress;
    const BeamSearch search =
        beam_search(row.logits, prompt, 8, static_cast<double>(row.steps), {}, progress);
    REQUIRE(search.beams.size() == 8);
    for (size_t rank = 0; rank < 8; ++rank) {
      CHECK(continuation(search, search.beams[rank]) == all[rank].second);
      CHECK(std::abs(search.nodes[search.beams[rank]].score - all[rank].first) < 1e-12);
    }
  }
}

TEST_CASE("a beam that has ended goes no further, and keeps its score") {
  // After any text: 0.6 for token 0, 0.3 for the end, and 0.1 for token 2.
  const std::array logits{std::log(0.6F), std::log(0.3F), std::log(0.1F)};
  const std::array<Token, 1> ends{1};
  size_t passes = 0;
  const NextLogits next = [&](std::span<const Token> /*text*/) {
    ++passes;
    return std::span(logits);
  };
  BeamProgress progress;
  const BeamSearch search = beam_search(next, {}, 2, 3, ends, progress);
  // The end is second to 0.6 and to 0.36, and then beats 0.216.
  REQUIRE(search.beams.size() == 2);
  CHECK(continuation(search, search.beams[0]) == std::vector<Token>{1});
  CHECK(continuation(search, search.beams[1]) == std::vector<Token>{0, 0, 0});
  CHECK(std::abs(std::exp(search.nodes[search.beams[0]].score) - 0.3) < 1e-6);
  CHECK(std::abs(std::exp(search.nodes[search.beams[1]].score) - 0.216) < 1e-6);
  CHECK(passes == 3);
}
