#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "base/token.h"
#include "model/kv_page.h"

namespace tokenstep {

// The keys and values of recent texts, as a tree of pages. Texts that begin alike share pages, so
// lanes, beams and widgets can take turns without handles and without evicting one another.
class KvCache {
 public:
  struct Node {
    KvPage page;
    Node* parent = nullptr;
    size_t children = 0;
    std::vector<Token> tokens;  // What the page holds, after what its ancestors hold.
    size_t written = 0;         // The rest of those are only promised.
    std::vector<float> logits;  // What follows the first `logits_length` tokens of the text.
    size_t logits_length = 0;
    uint64_t last_used = 0;
  };

  // Room for one text. It is valid until the next call of `open`.
  struct Lease {
    std::span<KvPage* const> pages;
    size_t known;  // How many of the text's tokens the pages already hold.
    Node* last;
  };

  KvCache(const Shape& shape, size_t vocabulary);

  // Texts that wait for one pass.
  struct Company {
    size_t texts;                  // How many there will be.
    std::function<void()> settle;  // Makes the pass for those so far, since their pages are needed.
  };

  // 0 < text.size() <= window
  Lease open(std::span<const Token> text, const Company* company = nullptr);

  // How many of a text's tokens are held or promised. It changes nothing.
  [[nodiscard]] size_t known_of(std::span<const Token> text) const;

  // Notes that the open lease's pages will hold all of its text. One of the next two must follow.
  void promise(std::span<const Token> text);
  void commit();
  void withdraw();

  // How many texts can take turns, if no two share their last so many tokens.
  [[nodiscard]] size_t room_for(size_t length, size_t own) const;

  [[nodiscard]] size_t page_count() const { return nodes_.size(); }
  [[nodiscard]] uint64_t bytes() const { return nodes_.size() * page_bytes_; }

 private:
  struct Match {
    Node* node;
    size_t length;
  };

  [[nodiscard]] std::span<const Token> part_on_page(std::span<const Token> text, size_t page) const;
  [[nodiscard]] Match closest_child(const Node* parent, std::span<const Token> part) const;
  Node& fork(Node* parent, Match closest, const Company* company);
  [[nodiscard]] bool is_full(size_t texts_in_use) const;
  Node& spare_node(const Company* company);

  Shape shape_;
  size_t vocabulary_;
  size_t page_size_;
  uint64_t page_bytes_;
  size_t most_pages_;
  std::vector<std::unique_ptr<Node>> nodes_;
  std::vector<Node*> path_;
  std::vector<KvPage*> pages_;
  uint64_t clock_ = 0;
  uint64_t settled_ = 0;  // A page that was used after this is part of a promise.
};

}  // namespace tokenstep
