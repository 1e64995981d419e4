#include <cmath>
#include <limits>

#include "sampling/plan.h"
#include "sampling/ranking.h"
#include "support/helpers.h"

using namespace tokenstep;

namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

Distribution of(std::vector<double> probabilities) {
  for (double& value : probabilities) value = std::log(value);
  return initial_distribution(probabilities);
}

using Params = decltype(Settings::params);

// What the stages that these params call for make of a distribution.
Distribution after(Distribution candidates, Params params, const std::string& mode = "combined",
                   std::span<const Token> text = {}) {
  const Context context{.vocabulary = 8, .history = {text}};
  for (const Inputs& in : make_plan({mode, std::move(params)}).stages) {
    candidates = in.stage().run(std::move(candidates), in, context).left;
  }
  return candidates;
}

Distribution temperature(Distribution start, double degrees) {
  return after(std::move(start), {{"temperature", degrees}});
}

Distribution top_k(Distribution start, double k, Params params = {}) {
  params["topK"] = k;
  return after(std::move(start), std::move(params), "top-k");
}

Distribution top_p(Distribution start, double p, const std::string& rule = "reaches") {
  return after(std::move(start), {{"topP", p}, {"topPRule", rule}}, "top-p");
}

Distribution min_p(Distribution start, double share) {
  return after(std::move(start), {{"minP", share}});
}

Distribution typical_p(Distribution start, double p, Params params = {}) {
  params["typicalP"] = p;
  return after(std::move(start), std::move(params));
}

Distribution bias(Distribution start, const LogitBias& biases) {
  return after(std::move(start), {{"logitBias", biases}});
}

Distribution penalize(Distribution start, double repetition, double frequency, double presence) {
  const Params params{{"repetitionPenalty", repetition},
                      {"frequencyPenalty", frequency},
                      {"presencePenalty", presence}};
  return after(std::move(start), params, "combined", std::vector<Token>{0, 0, 1});
}

Params under(const std::string& runtime) { return {{"runtime", runtime}}; }

struct Row {
  std::string why;
  Distribution result;
  std::vector<double> expected;  // By id, in any scale.
};

void check_rows(const std::vector<Row>& rows) {
  for (const Row& row : rows) {
    CAPTURE(row.why);
    double total = 0;
    for (const double weight : row.expected) total += weight;
    const auto result = probabilities_by_id(row.result, row.expected.size());
    for (size_t id = 0; id < result.size(); ++id) {
      CHECK(std::abs(result[id] - row.expected[id] / total) <= 1e-12 * row.expected[id]);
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
  const Distribution start = of({.2, .5, .2, .1});
  check_rows({
      {"zero keeps all", top_k(start, 0), {2, 5, 2, 1}},
      {"so does more than there are", top_k(start, 9, under("transformers")), {2, 5, 2, 1}},
      {"a tie goes to the lower id", top_k(start, 2), {2, 5, 0, 0}},
      {"unless ties all stay", top_k(start, 2, under("transformers")), {2, 5, 2, 0}},
      {"greedy keeps one", after(start, {}, "greedy"), {0, 1, 0, 0}},
  });
}

TEST_CASE("top-p keeps the shortest prefix that comes to p") {
  const Distribution start = of({.40, .25, .15, .10, .06, .04});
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
  const Distribution spread = of({.4, .3, .2, .1});
  const Distribution tied = of({.4, .2, .2, .2});
  check_rows({
      {"min-p keeps its boundary", min_p(of({.5, .41, .05, .04}), 0.1), {50, 41, 5, 0}},
      {"min-p 1 keeps all tied for first", min_p(of({.4, .2, .4}), 1), {1, 0, 1}},
      {"typical-p can drop the likeliest", typical_p(spread, 0.5), {0, 3, 2, 0}},
      {"exceeding needs one more", typical_p(spread, 0.5, under("llama-cpp")), {4, 3, 2, 0}},
      {"ties split", typical_p(tied, 0.1), {0, 1, 0, 0}},
      {"or all stay", typical_p(tied, 0.1, under("transformers")), {0, 1, 1, 1}},
      {"an underflowed token is harmless",
       typical_p(
           initial_distribution(std::vector{std::log(4), std::log(3), std::log(2), 0.0, -1e4}),
           0.2),
       {0, 1, 0, 0, 0}},
  });
}

TEST_CASE("bias and penalties") {
  const Distribution start = initial_distribution(std::vector{2.0, -2.0, 0.0});
  const auto e = [](double x) { return std::exp(x); };
  check_rows({
      {"bias adds", bias(start, {{1, 5}}), {e(2), e(3), 1}},
      {"minus infinity bans", bias(start, {{0, -kInfinity}}), {0, e(-2), 1}},
      {"repetition acts once, by sign", penalize(start, 2, 0, 0), {e(1), e(-4), 1}},
      {"frequency counts and presence does not",
       penalize(start, 1, 0.5, 0.25),
       {e(0.75), e(-2.75), 1}},
      {"extremes stay finite", penalize(start, 5e-324, 1e308, 1e308), {0, 0, 1}},
  });
  check_refused([] { bias(of({1}), {{0, -kInfinity}}); }, "bans every token");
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
