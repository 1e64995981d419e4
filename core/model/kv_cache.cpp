#include "model/kv_cache.h"

#include <algorithm>

namespace tokenstep {
namespace {

// Pages are allocated as they are needed, up to a budget: room for a run and its four lanes, even
// if they share nothing, and for many more where the model is small.
constexpr uint64_t kFullWindows = 5;
constexpr uint64_t kLeastBudget = 26U << 20U;
constexpr uint64_t kLargestBudget = 512U << 20U;
constexpr uint64_t kMostPages = 256;  // A search for a page looks at them all.
// Each keystroke in a prompt leaves one more text behind. This many is enough for the widest beam
// search, and more are not worth a large model's pages unless one pass reads them all.
constexpr uint64_t kTextsWorthKeeping = 16;

size_t most_pages_for(const Shape& shape, uint64_t page_bytes) {
  const size_t size = KvPage::size_for(shape);
  const uint64_t per_window = (shape.window + size - 1) / size;
  const uint64_t budget =
      std::clamp(kFullWindows * per_window * page_bytes, kLeastBudget, kLargestBudget);
  return static_cast<size_t>(std::clamp(budget / page_bytes, per_window, kMostPages));
}

}  // namespace

KvCache::KvCache(const Shape& shape, size_t vocabulary)
    : shape_(shape),
      vocabulary_(vocabulary),
      page_size_(KvPage::size_for(shape)),
      page_bytes_(KvPage::bytes_for(shape, page_size_) + sizeof(float) * vocabulary),
      most_pages_(most_pages_for(shape, page_bytes_)) {}

std::span<const Token> KvCache::part_on_page(std::span<const Token> text, size_t page) const {
  const std::span<const Token> rest = text.subspan(page * page_size_);
  return rest.first(std::min(rest.size(), page_size_));
}

KvCache::Lease KvCache::open(std::span<const Token> text, const Company* company) {
  ++clock_;
  path_.clear();
  pages_.clear();
  size_t known = 0;
  for (Node* parent = nullptr; path_.size() * page_size_ < text.size(); parent = path_.back()) {
    const std::span<const Token> part = part_on_page(text, path_.size());
    const Match closest = closest_child(parent, part);
    const bool agrees = closest.node != nullptr &&
                        closest.length == std::min(part.size(), closest.node->tokens.size());
    Node& node = agrees ? *closest.node : fork(parent, closest, company);
    node.last_used = clock_;
    known += closest.length;
    path_.push_back(&node);
    pages_.push_back(&node.page);
  }
  return {pages_, known, path_.back()};
}

size_t KvCache::known_of(std::span<const Token> text) const {
  size_t known = 0;
  for (const Node* parent = nullptr; known < text.size();) {
    const Match closest = closest_child(parent, part_on_page(text, known / page_size_));
    known += closest.length;
    if (closest.length < page_size_) break;
    parent = closest.node;
  }
  return known;
}

void KvCache::promise(std::span<const Token> text) {
  for (size_t page = 0; page < path_.size(); ++page) {
    const std::span<const Token> part = part_on_page(text, page);
    std::vector<Token>& held = path_[page]->tokens;
    if (part.size() > held.size()) held.assign(part.begin(), part.end());
  }
}

void KvCache::commit() {
  for (const auto& node : nodes_) node->written = node->tokens.size();
  // The last text may be half open.
  settled_ = clock_ - 1;
}

void KvCache::withdraw() {
  for (const auto& node : nodes_) node->tokens.resize(node->written);
}

size_t KvCache::room_for(size_t length, size_t own) const {
  const auto pages_for = [&](size_t tokens) { return (tokens + page_size_ - 1) / page_size_; };
  const size_t shared = length > shape_.window ? 0 : (length - own) / page_size_;
  // One more for each, which a fork takes before the old one is given up.
  const size_t each = pages_for(std::min(length, shape_.window)) - shared + 1;
  return std::max<size_t>((most_pages_ - shared) / each, 1);
}

KvCache::Match KvCache::closest_child(const Node* parent, std::span<const Token> part) const {
  Match closest{nullptr, 0};
  for (const auto& node : nodes_) {
    if (node->parent != parent) continue;
    const auto length =
        static_cast<size_t>(std::ranges::mismatch(part, node->tokens).in1 - part.begin());
    // Among equals, one that ends here can grow without a copy.
    if (length > closest.length || (length == closest.length && length == node->tokens.size())) {
      closest = {node.get(), length};
    }
  }
  return closest;
}

// The texts part ways, and someone may come back to the other one: copy, do not overwrite.
KvCache::Node& KvCache::fork(Node* parent, Match closest, const Company* company) {
  if (company != nullptr && closest.node != nullptr && closest.node->written < closest.length)
    company->settle();
  Node& node = spare_node(company);
  if (closest.node != nullptr && closest.node != &node) {
    node.page.copy_from(closest.node->page, closest.length);
    node.tokens = closest.node->tokens;
  }
  node.tokens.resize(closest.length);
  node.written = closest.length;
  node.logits_length = 0;
  if (node.parent != nullptr) --node.parent->children;
  node.parent = parent;
  if (parent != nullptr) ++parent->children;
  return node;
}

bool KvCache::is_full(size_t texts_in_use) const {
  const auto texts = static_cast<uint64_t>(
      std::ranges::count(nodes_, 0U, [](const auto& node) { return node->children; }));
  return nodes_.size() == most_pages_ ||
         (texts >= std::max(kTextsWorthKeeping, texts_in_use + kTextsWorthKeeping / 2) &&
          texts * page_bytes_ >= kLeastBudget);
}

// A new one, or else the leaf that was used longest ago. There are enough pages for any one text,
// so that leaf is never the open text's own.
KvCache::Node& KvCache::spare_node(const Company* company) {
  if (is_full(company == nullptr ? 1 : company->texts)) {
    Node& oldest = **std::ranges::min_element(nodes_, {}, [](const auto& node) {
      return std::pair(node->children > 0, node->last_used);
    });
    if (company != nullptr && oldest.last_used > settled_) company->settle();
    return oldest;
  }
  auto node = std::make_unique<Node>(
      Node{.page = KvPage(shape_), .logits = std::vector<float>(vocabulary_)});
  node->tokens.reserve(page_size_);
  return *nodes_.emplace_back(std::move(node));
}

}  // namespace tokenstep
