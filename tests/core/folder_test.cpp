#include "support/folder.h"

#include "support/helpers.h"

namespace tokenstep {
namespace {

Logits logits_in_pieces(const Folder& folder, Precision precision, size_t piece) {
  return Engine(load_folder(folder, precision, piece)).logits(u"The cat sat");
}

TEST_CASE("a folder gives the same bits in pieces of any size") {
  for (const std::string name : {"llama", "gpt2", "qwen2", "qwen3"}) {
    const Folder folder = tiny_folder(name);
    for (const Precision precision : {Precision::kPublished, Precision::k8Bit}) {
      const Logits whole = logits_in_pieces(folder, precision, SIZE_MAX);
      for (const size_t piece : {1U, 63U, 4099U})
        CHECK(logits_in_pieces(folder, precision, piece) == whole);
    }
  }
}

TEST_CASE("a folder's file that is cut anywhere is refused") {
  const Folder whole = tiny_folder("qwen2");
  for (const auto& [name, content] : whole) {
    // Only a line break may follow a JSON file's last brace.
    for (size_t size = 0; size + 1 < content.size(); size += 1 + size / 2) {
      Folder cut = whole;
      cut[name].resize(size);
      CHECK_THROWS_AS(load_folder(cut, Precision::kPublished, SIZE_MAX), InputError);
    }
  }
}

TEST_CASE("a long JSON file is parsed as it comes, and a mistake in it has its line") {
  constexpr size_t kLines = 100'000;
  std::string text = "{\"list\": [\n";
  for (size_t i = 0; i < kLines; ++i) text += R"(  ["caf\u00e9", )" + std::to_string(i) + "],\n";
  const auto feed_to = [](hub::JsonFile& file, std::string_view all) {
    for (size_t start = 0; start < all.size(); start += 1001)
      file.feed(as_bytes(all.substr(start, 1001)));
  };

  hub::JsonFile sound("sound.json");
  feed_to(sound, text + "null]}");
  sound.finish();
  const hub::Json list = sound.root()["list"];
  size_t intact = 0;
  for (size_t i = 0; i + 1 < list.length(); ++i) {
    if (list.at(i).at(0).string() == "café" && list.at(i).at(1).whole(0, kLines) == i) ++intact;
  }
  CHECK(intact == kLines);

  hub::JsonFile broken("broken.json");
  check_refused([&] { feed_to(broken, text + "oops" + text.substr(0, 1U << 20U)); },
                "mistake in line 100002");
}

}  // namespace
}  // namespace tokenstep
