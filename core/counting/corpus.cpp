#include "counting/corpus.h"

#include <algorithm>

#include "base/error.h"

namespace tokenstep {
namespace {

constexpr size_t kMostDifferent = 1U << 18U;
constexpr size_t kLongestWordBytes = 10'000;
constexpr size_t kRenumberedAtATime = 1U << 18U;

}  // namespace

std::string Corpus::passage(size_t first, size_t end) const {
  std::string text;
  for (size_t i = first; i < end; ++i) {
    if (!follows_space.empty() && follows_space[i]) text += ' ';
    text += tokenizer.spelling(tokens[i]);
  }
  return text;
}

CorpusReader::CorpusReader(Unit unit, size_t length) : unit_(unit), splitter_(unit) {
  tokens_.reserve(unit == Unit::kCharacter ? length : length / 4);
}

Token CorpusReader::id_of(std::string_view spelling) {
  std::optional<Token> unused;
  auto& known = spelling.size() == 1 ? ascii_[static_cast<uint8_t>(spelling[0])] : unused;
  if (known) return *known;
  if (spelling.size() > kLongestWordBytes)
    throw InputError(Message("wordTooLong", kLongestWordBytes).about("text"));
  known = ids_.try_emplace(std::string(spelling), static_cast<Token>(ids_.size())).first->second;
  if (ids_.size() > kMostDifferent)
    throw InputError(Message("tooManyTokens", kMostDifferent).about("text"));
  return *known;
}

void CorpusReader::add(const Spelled& token) {
  tokens_.push_back(id_of(token.spelling));
  if (unit_ == Unit::kWord) follows_space_.push_back(token.follows_space);
}

void CorpusReader::feed(std::u16string_view piece) {
  splitter_.feed(piece, [this](const Spelled& token) { add(token); });
}

void CorpusReader::sort_vocabulary() {
  std::vector<std::pair<std::string_view, Token>> sorted(ids_.begin(), ids_.end());
  std::ranges::sort(sorted);
  std::vector<std::string> spellings;
  sorted_ids_.resize(sorted.size());
  for (const auto& [spelling, id] : sorted) {
    sorted_ids_[id] = static_cast<Token>(spellings.size());
    spellings.emplace_back(spelling);
  }
  tokenizer_.emplace(unit_, std::move(spellings));
  ids_.clear();
}

std::optional<Corpus> CorpusReader::finish() {
  if (!tokenizer_) {
    splitter_.finish([this](const Spelled& token) { add(token); });
    sort_vocabulary();
    return std::nullopt;
  }
  const size_t end = std::min(tokens_.size(), renumbered_ + kRenumberedAtATime);
  for (size_t i = std::exchange(renumbered_, end); i < end; ++i) {
    tokens_[i] = sorted_ids_[tokens_[i]];
    if (unit_ == Unit::kWord) tokenizer_->learn_spacing(tokens_[i], follows_space_[i]);
  }
  if (end < tokens_.size()) return std::nullopt;
  return Corpus{std::move(*tokenizer_), std::move(tokens_), std::move(follows_space_)};
}

}  // namespace tokenstep
