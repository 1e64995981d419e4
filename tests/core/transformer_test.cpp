#include "model/loader.h"
#include "model/predictor.h"
#include "support/allocations.h"
#include "support/helpers.h"
#include "support/textbook_llama.h"
#include "support/tiny_model.h"

using namespace tokenstep;

namespace {

std::vector<Token> random_text(size_t length, uint32_t seed) {
  Numbers numbers(seed);
  std::vector<Token> text(length);
  for (Token& token : text) token = numbers.below(TinyModel::kCharacters.size());
  return text;
}

std::vector<float> cold_logits(const Model& model, std::span<const Token> text,
                               const kernels::Kernels& kernels = kernels::kSimd) {
  Predictor fresh(model, kernels);
  const auto logits = fresh.logits(text);
  return {logits.begin(), logits.end()};
}

}  // namespace

TEST_CASE("logits match a textbook forward pass in double precision") {
  struct Row {
    TinyModel::Size size;
    double tolerance;
  };
  const std::vector<Row> rows{
      {{.type = kQ8}, 1e-3},
      {{.width = 64, .heads = 4, .key_value_heads = 2, .type = kQ8}, 2e-3},
      {{.type = kF16}, 2e-5},
      {{.width = 18, .hidden = 21, .heads = 3, .key_value_heads = 1, .window = 37, .type = kF32},
       2e-5},
      {{.window = 300, .type = kF32}, 2e-5},  // Three pages of the cache.
  };
  for (const Row& row : rows) {
    const TinyModel tiny(row.size);
    const Model model = load_model(tiny.bytes());
    for (const size_t length : {1U, 2U, 17U, 37U, 129U, 290U}) {
      if (length > row.size.window) continue;
      const auto text = random_text(length, 1);
      const auto logits = cold_logits(model, text);
      check_near(logits, textbook_logits(tiny, text), row.tolerance);
      CHECK(same_bits(logits, cold_logits(model, text, kernels::kScalar)));
    }
  }
}

TEST_CASE("each layer follows its own config") {
  const TinyModel tiny({.layers = 3, .type = kF32});
  Model model = load_model(tiny.bytes());
  model.layers[1].config.rope = RopeType::kNone;
  model.layers[1].config.activation = Activation::kGelu;
  const auto text = random_text(17, 1);
  check_near(cold_logits(model, text), textbook_logits(tiny, text, 1), 2e-5);
}

TEST_CASE("a file without an output matrix ties it to the embedding") {
  TinyModel tied;
  tied.tensors.erase("output.weight");
  TinyModel copied;
  copied.tensors.at("output.weight") = copied.tensors.at("token_embd.weight");
  const auto text = random_text(5, 1);
  CHECK(cold_logits(load_model(tied.bytes()), text) ==
        cold_logits(load_model(copied.bytes()), text));
}

TEST_CASE("the window hops by halves") {
  const std::vector<std::pair<size_t, size_t>> rows{{0, 0},     {256, 0},   {257, 128},
                                                    {384, 128}, {385, 256}, {100000, 99840}};
  for (const auto& [length, start] : rows) CHECK(window_start(length, 256) == start);
}

TEST_CASE("logits have the same bits whatever the cache has seen") {
  const Model model = load_model(TinyModel().bytes());
  Predictor warm(model);
  Numbers numbers(9);
  std::vector<Token> text;
  for (int round = 0; round < 600; ++round) {
    const uint32_t action = numbers.below(10);
    const auto length = static_cast<uint32_t>(text.size());
    if (action == 0 && length > 0) {
      text[numbers.below(length)] = numbers.below(7);
    } else if (action == 1) {
      text.resize(length - std::min(length, numbers.below(8)));
    } else if (action != 2) {
      text.push_back(numbers.below(7));
    }
    REQUIRE(same_bits(warm.logits(text), cold_logits(model, text)));
  }
  CHECK(text.size() > 3 * model.shape.window);
}

TEST_CASE("a click costs one token, a repeat none, and lanes do not evict each other") {
  const Model model = load_model(TinyModel().bytes());
  Predictor predictor(model);
  std::vector<std::vector<Token>> lanes(4, random_text(10, 1));
  for (const auto& lane : lanes) predictor.logits(lane);
  CHECK(predictor.tokens_read() == 10);
  for (int step = 0; step < 20; ++step) {
    for (Token lane = 0; lane < lanes.size(); ++lane) {
      lanes[lane].push_back(lane);
      predictor.logits(lanes[lane]);
    }
  }
  CHECK(predictor.tokens_read() == 10 + 4 * 20);
}

TEST_CASE("texts that fork anywhere, and crowd each other out of the cache, keep their bits") {
  const Model model = load_model(TinyModel({.layers = 1, .window = 300}).bytes());
  Predictor warm(model);
  Numbers numbers(5);
  std::vector<std::vector<Token>> texts{random_text(300, 1)};
  for (uint32_t round = 0; round < 400; ++round) {
    std::vector<Token> text = texts[numbers.below(static_cast<uint32_t>(texts.size()))];
    text.resize(std::min<size_t>(text.size(), round % 4 == 0 ? 128 : numbers.below(300)));
    std::ranges::copy(random_text(1 + numbers.below(200), round), std::back_inserter(text));
    REQUIRE(same_bits(warm.logits(text), cold_logits(model, text)));
    texts.push_back(text);
  }
  CHECK(warm.cache().page_count() == 256);  // It filled up.
}

TEST_CASE("long texts share the pages of their beginning, and five can take turns") {
  // A full window takes 32 MB here, more than the least budget.
  const TinyModel tiny(
      {.width = 64, .heads = 32, .key_value_heads = 32, .layers = 4, .window = 2048});
  const Model model = load_model(tiny.bytes());
  KvCache cache(model.shape, 7);
  const auto known_of = [&](const std::vector<Token>& text) {
    const size_t known = cache.open(text).known;
    cache.promise(text);
    cache.commit();
    return known;
  };
  std::vector<Token> text = random_text(2000, 1);
  CHECK(known_of(text) == 0);
  for (Token other = 1; other < 4; ++other) {
    text.back() = (text.back() + 1) % 7;
    CHECK(known_of(text) == 1999);
  }
  CHECK(cache.page_count() == 16 + 3);

  for (uint32_t seed = 2; seed < 7; ++seed) known_of(random_text(2048, seed));
  for (uint32_t seed = 2; seed < 7; ++seed) CHECK(known_of(random_text(2048, seed)) == 2048);
}

TEST_CASE("the forward pass allocates nothing") {
  const Model model = load_model(TinyModel().bytes());
  Transformer transformer(model, kernels::kSimd);
  const size_t before_cache = allocation_count();
  KvPage page(model.shape);
  const std::array pages{&page};
  std::vector<float> logits(7);
  const auto text = random_text(40, 1);
  const size_t before = allocation_count();
  transformer.forward(logits, pages, std::span(text).first(39), 0);
  transformer.forward(logits, pages, text, 39);
  const size_t after = allocation_count();
  CHECK(before > before_cache);  // The counter works.
  CHECK(after == before);
}

TEST_CASE("weights that overflow give an error, not NaN logits") {
  TinyModel tiny({.type = kF32});
  std::string& data = tiny.tensors.at("output.weight").data;
  for (size_t i = 0; i < data.size(); i += 4) data.replace(i, 4, raw(3e38F));
  const Model model = load_model(tiny.bytes());
  check_refused([&] { cold_logits(model, random_text(3, 1)); }, "overflow");
}

TEST_CASE("a batch of logits has the bits of single passes, with a start token and across hops") {
  for (const bool has_start : {false, true}) {
    TinyModel tiny;
    tiny.values["tokenizer.ggml.add_bos_token"] = gguf_bool(has_start);
    const Model model = load_model(tiny.bytes());
    const std::vector<Token> text = random_text(70, 5);
    const LogitRows found = Predictor(model).logits_from(text, 0);
    for (size_t length = 0; length <= text.size(); ++length) {
      CHECK(same_bits(found.rows[length],
                      widened(cold_logits(model, std::span(text).first(length)))));
    }
  }
}
