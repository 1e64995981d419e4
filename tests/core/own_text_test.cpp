#include <map>

#include "counting/suffix_index.h"
#include "support/helpers.h"
#include "support/training.h"

using namespace tokenstep;

namespace {

std::u16string babble(size_t length) {
  Numbers numbers(3);
  std::u16string text;
  while (text.size() < length) text += std::array{u"the ", u"cat ", u"sat.\n"}[numbers.below(3)];
  return text;
}

std::vector<uint8_t> saved_by(const Trainer& trainer) {
  std::vector<uint8_t> all;
  for (size_t i = 0; !trainer.save(i).empty(); ++i)
    std::ranges::copy(trainer.save(i), std::back_inserter(all));
  return all;
}

// An odd window leaves a remainder in every band and pair of rows.
constexpr TrainSettings kSmall{.steps = 3, .seed = 7, .width = 16, .layers = 1, .window = 19};

}  // namespace

TEST_CASE("the index finds what a scan finds, whatever it was asked before") {
  Numbers numbers(5);
  for (const uint32_t vocabulary : {1U, 3U, 500U}) {
    std::vector<Token> text(6000);
    for (Token& token : text) token = numbers.below(1 + numbers.below(vocabulary));
    SuffixIndex index(text, vocabulary);
    for (bool is_built = false; !is_built;) is_built = index.build();
    for (int i = 0; i < 60; ++i) {
      const size_t length = numbers.below(SuffixIndex::kDeepest);
      // Every third run ends the text, where nothing follows it.
      const size_t start = i % 3 == 0 ? text.size() - length : numbers.below(5000);
      const auto run = std::span(text).subspan(start, length);
      std::map<Token, uint32_t> expected;
      for (size_t at = 0; at + length < text.size(); ++at) {
        if (std::ranges::equal(run, std::span(text).subspan(at, length)))
          ++expected[text[at + length]];
      }
      std::map<Token, uint32_t> found;
      for (const auto [token, times] : index.followers(index.find(run))) found[token] = times;
      REQUIRE((found == expected));
    }
  }
}

TEST_CASE("the scalar kernels train to the same bytes") {
  Trainer simd(corpus_of(babble(400)), kSmall, kernels::kSimd);
  Trainer scalar(corpus_of(babble(400)), kSmall, kernels::kScalar);
  for (Trainer* trainer : {&simd, &scalar}) {
    prepare(*trainer);
    train_to(*trainer, 3);
  }
  CHECK(same_bits(saved_by(simd), saved_by(scalar)));
}

TEST_CASE("a training that is saved between any two slices goes on to the same bytes") {
  Trainer whole(corpus_of(babble(400)), kSmall);
  Trainer resumed(corpus_of(babble(400)), kSmall);
  prepare(whole);
  prepare(resumed);
  std::vector<std::vector<uint8_t>> saves;
  size_t slices = 0;
  for (; whole.step() < 4; ++slices) {
    if (saves.empty() || saves.back() != saved_by(whole)) saves.push_back(saved_by(whole));
    whole.advance();
  }
  // Before step 0, and after each of steps 0 to 3: nothing of a step shows until it is whole.
  CHECK(saves.size() == 5);
  CHECK(slices > 2 * saves.size());
  for (const std::vector<uint8_t>& saved : saves) {
    resumed.advance();
    resumed.restore(saved);
    train_to(resumed, 4);
    CHECK(same_bits(saved_by(resumed), saved_by(whole)));
  }
}

TEST_CASE("what another training saved, or what is damaged, is refused and changes nothing") {
  Trainer trainer(corpus_of(babble(400)), kSmall);
  Trainer of_other_text(corpus_of(babble(410)), kSmall);
  prepare(trainer);
  prepare(of_other_text);
  const std::vector<uint8_t> saved = saved_by(trainer);
  std::vector<uint8_t> flipped = saved;
  flipped[100] ^= 1U;
  const std::vector<uint8_t> cut(saved.begin(), saved.end() - 20);
  for (const auto& bad : {saved_by(of_other_text), flipped, cut, std::vector<uint8_t>(3)})
    check_refused([&] { trainer.restore(bad); }, "another training");
  CHECK(same_bits(saved_by(trainer), saved));
}

TEST_CASE("an epoch visits each window once, and never the held-out tenth") {
  std::vector<Token> text(900);
  std::iota(text.begin(), text.end(), 0);
  Batches batches(text, 9, 1);
  for (size_t epoch = 0; epoch < 20; ++epoch) {
    std::vector<Token> starts;
    for (size_t i = 99 * epoch; i < 99 * (epoch + 1); ++i)
      starts.push_back(batches.window(1 + i / kWindowsInBatch, i % kWindowsInBatch).front());
    std::ranges::sort(starts);
    for (size_t i = 1; i < starts.size(); ++i) REQUIRE(starts[i] - starts[i - 1] == 9);
  }
  Trainer trainer(corpus_of(std::u16string(180, u'a') + std::u16string(20, u'b')), kSmall);
  for (size_t step = 1; step < 200; ++step) REQUIRE(trainer.window(step, 0).back() == 0);
}
