#pragma once

#include <cstdint>
#include <list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// As much of Jinja as chat templates use on the way to asking one question. What it cannot do
// exactly as Transformers does, it names.
namespace tokenstep::jinja {

using Text = std::u32string_view;

// Set in each character that came from the caller. Comparisons ignore it, and it reaches the
// output.
inline constexpr char32_t kTyped = 1U << 21U;

constexpr char32_t unmarked(char32_t character) { return character & (kTyped - 1); }

// Thrown for a part of a template that is unknown, or that fails.
struct Unsupported {};

inline void require(bool holds) {
  if (!holds) throw Unsupported();
}

// It owns nothing: its text and items lie in the template, or in a Heap.
struct Value {
  enum class Kind : uint8_t { kUndefined, kNone, kFlag, kNumber, kText, kList, kMap, kMacro };

  Kind kind = Kind::kUndefined;
  int32_t number = 0;  // Also a flag's, and where a macro's parameters start.
  Text text;
  std::vector<Value>* items = nullptr;  // A map has each key, and then its value.

  static Value none() { return {.kind = Kind::kNone}; }
  static Value flag(bool is_set) { return {.kind = Kind::kFlag, .number = is_set ? 1 : 0}; }
  static Value whole(int64_t number);
  static Value of(Text text) { return {.kind = Kind::kText, .text = text}; }

  [[nodiscard]] bool is_defined() const { return kind != Kind::kUndefined; }
  [[nodiscard]] bool is_number() const { return kind == Kind::kFlag || kind == Kind::kNumber; }
  [[nodiscard]] bool is_true() const;
  // These throw for a value of another kind.
  [[nodiscard]] int32_t as_number() const;
  [[nodiscard]] Text as_text() const;
};

using Kind = Value::Kind;
using Values = std::vector<Value>;

bool is_word(Text text, std::string_view ascii);
// As Python's str.isspace.
bool is_space(char32_t character);
bool starts_with(Text text, Text start);

// Holds what one run makes. A template is a stranger's program, so all work is paid for from one
// allowance, which bounds its time and its memory.
class Heap {
 public:
  explicit Heap(size_t allowance) : allowance_(allowance) {}

  void pay(size_t work);
  Value text(std::u32string characters);
  Value ascii(std::string_view characters);
  Value list(Values items, Kind kind = Kind::kList);

  bool are_equal(const Value& left, const Value& right);
  size_t find(Text text, Text part, size_t from = 0);
  // The last value of that key among keys and values, or null.
  Value* find(Values& pairs, const Value& key);
  // As it is printed.
  Text to_text(const Value& value);
  // What a loop over it gets.
  Values items_of(const Value& value);

 private:
  size_t allowance_;
  std::list<std::u32string> texts_;
  std::list<Values> lists_;
};

}  // namespace tokenstep::jinja
