#include "text/jinja/value.h"

#include <algorithm>

#include "text/categories.h"

namespace tokenstep::jinja {
namespace {

// A unit of work is about four bytes.
constexpr size_t kWorkOfItem = 8;

}  // namespace

Value Value::whole(int64_t number) {
  require(number > INT32_MIN && number <= INT32_MAX);
  return {.kind = Kind::kNumber, .number = static_cast<int32_t>(number)};
}

bool Value::is_true() const {
  return items != nullptr ? !items->empty() : number != 0 || !text.empty();
}

int32_t Value::as_number() const {
  require(is_number());
  return number;
}

Text Value::as_text() const {
  require(kind == Kind::kText);
  return text;
}

bool is_word(Text text, std::string_view ascii) {
  return std::ranges::equal(text, ascii, {}, {}, [](char c) { return static_cast<char32_t>(c); });
}

bool is_space(char32_t character) {
  const char32_t plain = unmarked(character);
  return (plain >= 0x1C && plain <= 0x20) || category_of(plain) == Category::kSpace;
}

bool starts_with(Text text, Text start) {
  return std::ranges::equal(text.substr(0, start.size()), start, {}, unmarked, unmarked);
}

void Heap::pay(size_t work) {
  require(work < allowance_);
  allowance_ -= work + 1;
}

Value Heap::text(std::u32string characters) {
  pay(characters.size() + kWorkOfItem);
  return Value::of(texts_.emplace_back(std::move(characters)));
}

Value Heap::ascii(std::string_view characters) {
  return text({characters.begin(), characters.end()});
}

Value Heap::list(Values items, Kind kind) {
  pay((items.size() + 1) * kWorkOfItem);
  return {.kind = kind, .items = &lists_.emplace_back(std::move(items))};
}

bool Heap::are_equal(const Value& left, const Value& right) {
  if (left.is_number() && right.is_number()) return left.number == right.number;
  pay(left.text.size() == right.text.size() ? left.text.size() : 0);
  if (left.kind != right.kind) return false;
  if (left.items == right.items) {
    return left.number == right.number && left.text.size() == right.text.size() &&
           starts_with(left.text, right.text);
  }
  require(left.items->empty() || left.items->size() != right.items->size());
  return left.items->size() == right.items->size();
}

size_t Heap::find(Text text, Text part, size_t from) {
  for (size_t at = from; at + part.size() <= text.size(); ++at) {
    const bool may_match = part.empty() || unmarked(text[at]) == unmarked(part[0]);
    pay(may_match ? part.size() : 0);
    if (may_match && starts_with(text.substr(at), part)) return at;
  }
  return Text::npos;
}

Value* Heap::find(Values& pairs, const Value& key) {
  for (size_t end = pairs.size(); end > 0; end -= 2) {
    pay(0);
    if (are_equal(pairs[end - 2], key)) return &pairs[end - 1];
  }
  return nullptr;
}

Text Heap::to_text(const Value& value) {
  if (value.kind == Kind::kUndefined) return {};
  if (value.kind == Kind::kNone) return U"None";
  if (value.kind == Kind::kFlag) return value.is_true() ? U"True" : U"False";
  return value.kind == Kind::kNumber ? ascii(std::to_string(value.number)).text : value.as_text();
}

Values Heap::items_of(const Value& value) {
  require(value.items != nullptr || value.kind == Kind::kText || !value.is_defined());
  const size_t step = value.kind == Kind::kMap ? 2 : 1;
  const size_t size = value.items != nullptr ? value.items->size() : value.text.size();
  pay(size * kWorkOfItem);
  Values items;
  for (size_t i = 0; i < size; i += step) {
    items.push_back(value.items != nullptr ? (*value.items)[i]
                                           : Value::of(value.text.substr(i, 1)));
  }
  return items;
}

}  // namespace tokenstep::jinja
