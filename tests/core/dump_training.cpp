// Writes each step's batch, gradients and weights, for tests/trainer to compare with PyTorch's.
// Usage: dump_training FOLDER ASCII_TEXT STEPS WIDTH LAYERS WINDOW

#include <fstream>
#include <iostream>

#include "support/training.h"

using namespace tokenstep;

namespace {

template <typename Number>
void write(const std::string& path, const std::vector<Number>& numbers) {
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(numbers.data()),
             static_cast<std::streamsize>(numbers.size() * sizeof(Number)));
}

void dump(const std::vector<std::string>& arguments) {
  const auto number = [&](size_t index) { return std::stoul(arguments.at(index)); };
  const std::u16string text(arguments.at(2).begin(), arguments.at(2).end());
  Trainer trainer(corpus_of(text), {number(3), 1, number(4), number(5), number(6)});
  prepare(trainer);
  for (size_t step = 0; step <= number(3); ++step) {
    train_to(trainer, step);
    const std::string prefix = arguments.at(1) + "/" + std::to_string(step);
    write(prefix + "-weights.gguf", trainer.model().bytes());
    if (step == 0) continue;
    write(prefix + "-gradients.gguf", trainer.gradients().bytes());
    std::vector<Token> batch;
    for (size_t row = 0; row < kWindowsInBatch; ++row)
      std::ranges::copy(trainer.window(step, row), std::back_inserter(batch));
    write(prefix + "-batch", batch);
  }
  write(arguments.at(1) + "/losses", trainer.curve().losses);
}

}  // namespace

int main(int count, char** arguments) try {
  dump({arguments, arguments + count});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
