// The native twin of tests/support/fingerprint.js.
// Usage: fingerprint MODEL PROMPT MODE SEED COUNT [PARAM VALUE]...

#include <fstream>
#include <iostream>
#include <map>

#include "decoding/decoder.h"

using namespace tokenstep;

namespace {

void set_param(Settings& settings, const Model& model, const std::string& name,
               const std::string& value) {
  const std::map<std::string, std::optional<double> Settings::*> numbers{
      {"temperature", &Settings::temperature},
      {"topK", &Settings::top_k},
      {"topP", &Settings::top_p},
      {"minP", &Settings::min_p},
      {"typicalP", &Settings::typical_p},
      {"repetitionPenalty", &Settings::repetition_penalty},
      {"frequencyPenalty", &Settings::frequency_penalty},
      {"presencePenalty", &Settings::presence_penalty},
      {"logitNoise", &Settings::logit_noise},
  };
  if (name == "runtime") {
    settings.runtime = value;
  } else if (name == "renormalize") {
    settings.renormalize = value;
  } else if (name.size() == 1) {  // A character and its bias.
    settings
        .logit_bias[model.tokenizer.encode(std::u16string(name.begin(), name.end())).tokens.at(0)] =
        std::stod(value);
  } else {
    settings.*numbers.at(name) = std::stod(value);
  }
}

uint32_t fingerprint(const std::vector<std::string>& arguments) {
  std::ifstream file(arguments.at(1), std::ios::binary);
  const Model model = load_model(std::vector<uint8_t>(std::istreambuf_iterator<char>(file), {}));
  Decoder decoder(model);
  std::u16string text(arguments.at(2).begin(), arguments.at(2).end());
  Settings settings{.mode = arguments.at(3)};
  for (size_t i = 6; i < arguments.size(); i += 2)
    set_param(settings, model, arguments[i], arguments.at(i + 1));

  uint32_t hash = 0x811C9DC5;
  const auto mix = [&](uint32_t value) { hash = (hash ^ value) * 0x01000193; };
  for (int left = std::stoi(arguments.at(5)); left > 0; --left) {
    const Sample step = decoder.step(text, settings, std::stoull(arguments.at(4))).sample;
    mix(step.draw.id);
    for (const std::byte byte : std::as_bytes(std::span(step.snapshots.back().probabilities))) {
      mix(static_cast<uint32_t>(byte));
    }
    text += static_cast<char16_t>(model.tokenizer.characters()[step.draw.id]);
  }
  return hash;
}

}  // namespace

int main(int count, char** arguments) try {
  std::cout << fingerprint({arguments, arguments + count}) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
