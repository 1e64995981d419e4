#include <cmath>
#include <numeric>

#include "sampling/plan.h"
#include "support/helpers.h"

using namespace tokenstep;

namespace {

using Logits = std::vector<double>;
using Chances = std::vector<double>;  // By id.
using Params = decltype(Settings::params);

Logits of(Chances chances) {
  for (double& value : chances) value = std::log(value);
  return chances;
}

// What the stages that these params call for make of some logits.
Chances after(const Logits& start, Params params, const std::string& mode = "combined",
              std::span<const Token> text = {}) {
  return final_probabilities(start, make_plan({mode, std::move(params)}),
                             {.vocabulary = 8, .history = {text}});
}

Chances temperature(const Logits& start, double degrees) {
  return after(start, {{"temperature", degrees}});
}

Chances top_k(const Logits& start, double k, Params params = {}) {
  params["topK"] = k;
  return after(start, std::move(params), "top-k");
}

Chances top_p(const Logits& start, double p, const std::string& rule = "reaches") {
  return after(start, {{"topP", p}, {"topPRule", rule}}, "top-p");
}

Chances min_p(const Logits& start, double share) { return after(start, {{"minP", share}}); }

Chances typical_p(const Logits& start, double p, Params params = {}) {
  params["typicalP"] = p;
  return after(start, std::move(params));
}

Chances bias(const Logits& start, const LogitBias& biases) {
  return after(start, {{"logitBias", biases}});
}

Chances penalize(const Logits& start, double repetition, double frequency, double presence) {
  const Params params{{"repetitionPenalty", repetition},
                      {"frequencyPenalty", frequency},
                      {"presencePenalty", presence}};
  return after(start, params, "combined", std::vector<Token>{0, 0, 1});
}

Params under(const std::string& runtime) { return {{"runtime", runtime}}; }

struct Row {
  std::string why;
  Chances result;
  std::vector<double> expected;  // By id, in any scale.
};

void check_rows(const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    CAPTURE(row.why);
    const double total = std::accumulate(row.expected.begin(), row.expected.end(), 0.0);
    for (size_t id = 0; id < row.expected.size(); ++id) {
      CHECK(std::abs(row.result.at(id) - row.expected[id] / total) <= 1e-12 * row.expected[id]);
    }
  }
}

}  // namespace

TEST_CASE("temperature raises probabilities to the power 1/T") {
  check_rows({
      {"a half squares", temperature(of({.6, .3, .1}), 0.5), {36, 9, 1}},
      {"two takes roots", temperature(of({.64, .36}), 2), {8, 6}},
      {"zero is greedy, and a tie goes to the lower id",
       temperature(of({.2, .4, .4}), 0),
       {0, 1, 0}},
      {"the tiniest stays finite", temperature(of({.3, .6, .1}), 5e-324), {0, 1, 0}},
      {"the tiniest shares a tie", temperature(of({.2, .4, .4}), 5e-324), {0, 1, 1}},
      {"the largest is flat", temperature(of({.9, .1}), 1e308), {1, 1}},
  });
}

TEST_CASE("top-k keeps exactly k") {
  const Logits start = of({.2, .5, .2, .1});
  check_rows({
      {"zero keeps all", top_k(start, 0), {2, 5, 2, 1}},
      {"so does more than there are", top_k(start, 9, under("transformers")), {2, 5, 2, 1}},
      {"a tie goes to the lower id", top_k(start, 2), {2, 5, 0, 0}},
      {"unless ties all stay", top_k(start, 2, under("transformers")), {2, 5, 2, 0}},
      {"greedy keeps one", after(start, {}, "greedy"), {0, 1, 0, 0}},
  });
}

TEST_CASE("top-p keeps the shortest prefix that comes to p") {
  const Logits start = of({.40, .25, .15, .10, .06, .04});
  check_rows({
      {"zero keeps one", top_p(start, 0), {1, 0, 0, 0, 0, 0}},
      {"the token that crosses p stays", top_p(start, 0.5), {40, 25, 0, 0, 0, 0}},
      {"to land on p reaches it", top_p(start, 0.9), {40, 25, 15, 10, 0, 0}},
      {"but does not exceed it", top_p(start, 0.9, "exceeds"), {40, 25, 15, 10, 6, 0}},
      {"one keeps the faintest tail", top_p(of({1, 1e-30}), 1), {1, 1e-30}},
  });
}

TEST_CASE("min-p and typical-p") {
  // The entropy of `spread` is 1.28; its surprises are 0.92, 1.20, 1.61 and 2.30.
  const Logits spread = of({.4, .3, .2, .1});
  const Logits tied = of({.4, .2, .2, .2});
  check_rows({
      {"min-p keeps its boundary", min_p(of({.5, .41, .05, .04}), 0.1), {50, 41, 5, 0}},
      {"min-p 1 keeps all tied for first", min_p(of({.4, .2, .4}), 1), {1, 0, 1}},
      {"typical-p can drop the likeliest", typical_p(spread, 0.5), {0, 3, 2, 0}},
      {"exceeding needs one more", typical_p(spread, 0.5, under("llama-cpp")), {4, 3, 2, 0}},
      {"ties split", typical_p(tied, 0.1), {0, 1, 0, 0}},
      {"or all stay", typical_p(tied, 0.1, under("transformers")), {0, 1, 1, 1}},
      {"an underflowed token is harmless",
       typical_p({std::log(4), std::log(3), std::log(2), 0, -1e4}, 0.2),
       {0, 1, 0, 0, 0}},
  });
}

TEST_CASE("bias and penalties") {
  const Logits start{2, -2, 0};
  const auto e = [](double x) { return std::exp(x); };
  check_rows({
      {"bias adds", bias(start, {{1, 5}}), {e(2), e(3), 1}},
      {"minus infinity bans", bias(start, {{0, -kUnlimited}}), {0, e(-2), 1}},
      {"repetition acts once, by sign", penalize(start, 2, 0, 0), {e(1), e(-4), 1}},
      {"frequency counts and presence does not",
       penalize(start, 1, 0.5, 0.25),
       {e(0.75), e(-2.75), 1}},
      {"extremes stay finite", penalize(start, 5e-324, 1e308, 1e308), {0, 0, 1}},
  });
  check_refused([] { bias(of({1}), {{0, -kUnlimited}}); }, "bans every token");
}

TEST_CASE("ranking agrees with a comparison sort") {
  Numbers numbers(3);
  for (const size_t size : {1U, 16U, 17U, 75U, 20000U}) {
    for (const double outlier : {0.0, -1e9, 1.7e308, -1.7e308}) {
      Distribution candidates;
      for (Token id = 0; id < size; ++id) {
        const double logit = id % 3 == 0 ? std::round(numbers.within(9)) : numbers.within(9);
        candidates.push_back({static_cast<Token>(size) - id, id % 50 == 1 ? outlier : logit, 0});
      }
      if (outlier > 1) candidates.front().logit = -outlier;
      Distribution expected = candidates;
      std::ranges::sort(expected, {}, [](const Candidate& c) { return std::pair(-c.logit, c.id); });
      CHECK(std::ranges::equal(ranked(candidates), expected, {}, &Candidate::id, &Candidate::id));
    }
  }
}
