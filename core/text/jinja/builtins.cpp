#include "text/jinja/builtins.h"

#include <algorithm>
#include <array>

namespace tokenstep::jinja {
namespace {

Value argument(const Values& arguments, size_t index) {
  return index < arguments.size() ? arguments[index] : Value();
}

bool is_given(const Value& value) { return value.is_defined() && value.kind != Kind::kNone; }

Value joined(Heap& heap, const Values& items, Text between) {
  std::u32string whole;
  for (const Value& item : items) {
    const Text text = heap.to_text(item);
    heap.pay(between.size() + text.size());
    if (&item != items.data()) whole += between;
    whole += text;
  }
  return heap.text(std::move(whole));
}

Values split(Heap& heap, Text text, Text separator) {
  require(!separator.empty());
  Values parts;
  for (size_t start = 0;;) {
    const size_t end = heap.find(text, separator, start);
    parts.push_back(Value::of(text.substr(start, end - start)));
    if (end == Text::npos) return *heap.list(std::move(parts)).items;
    start = end + separator.size();
  }
}

Value stripped(Heap& heap, Text text, const Value& characters, bool at_start, bool at_end) {
  const auto goes = [&](size_t at) {
    heap.pay(0);
    if (!is_given(characters)) return is_space(text[at]);
    return heap.find(characters.as_text(), text.substr(at, 1)) != Text::npos;
  };
  while (at_start && !text.empty() && goes(0)) text.remove_prefix(1);
  while (at_end && !text.empty() && goes(text.size() - 1)) text.remove_suffix(1);
  return Value::of(text);
}

// Of ASCII alone.
Value in_case(Heap& heap, Text text, size_t capitals) {
  std::u32string changed(text);
  for (size_t i = 0; i < text.size(); ++i) {
    require(unmarked(text[i]) < 0x80);
    if ((unmarked(text[i]) | 0x20U) - U'a' >= 26) continue;
    changed[i] = i < capitals ? text[i] & ~0x20U : text[i] | 0x20U;
  }
  return heap.text(std::move(changed));
}

bool contains(Heap& heap, const Value& whole, const Value& part) {
  if (whole.kind == Kind::kText) return heap.find(whole.text, part.as_text()) != Text::npos;
  return std::ranges::any_of(heap.items_of(whole),
                             [&](const Value& item) { return heap.are_equal(item, part); });
}

Value arithmetic(Text sign, int64_t left, int64_t right) {
  if (is_word(sign, "<")) return Value::flag(left < right);
  if (is_word(sign, ">")) return Value::flag(left > right);
  if (is_word(sign, "<=")) return Value::flag(left <= right);
  if (is_word(sign, ">=")) return Value::flag(left >= right);
  if (is_word(sign, "+")) return Value::whole(left + right);
  if (is_word(sign, "-")) return Value::whole(left - right);
  if (is_word(sign, "*")) return Value::whole(left * right);
  if (right == 0) throw Unsupported();
  // It has the divisor's sign.
  const int64_t remainder = (left % right + right) % right;
  return Value::whole(is_word(sign, "%") ? remainder : (left - remainder) / right);
}

// selectattr(key, test, ...), or rejectattr. Jinja gives a generator, which is only ever listed.
Value selected(Heap& heap, const Value& subject, const Values& arguments, bool wanted) {
  require(!arguments.empty());
  Values kept;
  for (const Value& item : heap.items_of(subject)) {
    const Value part = member(heap, item, arguments[0]);
    const bool passes = arguments.size() == 1
                            ? part.is_true()
                            : passes_test(heap, arguments[1].as_text(), part,
                                          {arguments.begin() + 2, arguments.end()});
    if (passes == wanted) kept.push_back(item);
  }
  return heap.list(std::move(kept));
}

}  // namespace

Value apply_operator(Heap& heap, Text sign, const Value& left, const Value& right) {
  if (is_word(sign, "==")) return Value::flag(heap.are_equal(left, right));
  if (is_word(sign, "!=")) return Value::flag(!heap.are_equal(left, right));
  if (is_word(sign, "in")) return Value::flag(contains(heap, right, left));
  const bool adds_alike = is_word(sign, "+") && left.kind == right.kind;
  if (is_word(sign, "~") || (adds_alike && left.kind == Kind::kText)) {
    return joined(heap, {left, right}, {});
  }
  if (adds_alike && left.kind == Kind::kList) {
    Values both = *left.items;
    for (const Value& item : *right.items) both.push_back(item);
    return heap.list(std::move(both));
  }
  return arithmetic(sign, left.as_number(), right.as_number());
}

Value member(Heap& heap, const Value& subject, const Value& key) {
  require(subject.is_defined());
  if (subject.kind == Kind::kMap) {
    const Value* const found = heap.find(*subject.items, key);
    return found != nullptr ? *found : Value();
  }
  const bool is_list = subject.kind == Kind::kList;
  const int64_t size = is_list ? std::ssize(*subject.items) : std::ssize(subject.text);
  if (!key.is_number() || key.number < -size || key.number >= size) return {};
  const auto index = static_cast<size_t>(key.number < 0 ? key.number + size : key.number);
  return is_list ? (*subject.items)[index] : Value::of(subject.text.substr(index, 1));
}

Value slice(Heap& heap, const Value& subject, std::span<const Value, 3> bounds) {
  require(subject.kind == Kind::kList || subject.kind == Kind::kText);
  const Values all = heap.items_of(subject);
  const int64_t size = std::ssize(all);
  const int64_t step = is_given(bounds[2]) ? bounds[2].as_number() : 1;
  require(step != 0);
  const int64_t least = step > 0 ? 0 : -1;
  const auto place = [&](const Value& bound, bool is_least) {
    if (!is_given(bound)) return is_least ? least : least + size;
    const int64_t index = bound.as_number();
    return std::clamp(index < 0 ? index + size : index, least, least + size);
  };
  const int64_t end = place(bounds[1], step < 0);
  Values some;
  for (int64_t i = place(bounds[0], step > 0); step > 0 ? i < end : i > end; i += step) {
    some.push_back(all[static_cast<size_t>(i)]);
  }
  return subject.kind == Kind::kList ? heap.list(std::move(some)) : joined(heap, some, {});
}

Value apply_filter(Heap& heap, Text name, const Value& subject, const Values& arguments) {
  const auto is = [&](std::string_view word) { return is_word(name, word); };
  if (is("default") || is("d")) {
    if (argument(arguments, 1).is_true() ? subject.is_true() : subject.is_defined()) return subject;
    return arguments.empty() ? Value::of({}) : arguments[0];
  }
  if (is("selectattr") || is("rejectattr")) {
    return selected(heap, subject, arguments, is("selectattr"));
  }
  if (is("trim") || is("replace") || is("lower") || is("upper") || is("capitalize")) {
    return call_method(heap, is("trim") ? U"strip" : name, Value::of(heap.to_text(subject)),
                       arguments);
  }
  if (is("join") && arguments.size() < 2) {
    return joined(heap, heap.items_of(subject), heap.to_text(argument(arguments, 0)));
  }
  require(arguments.empty());
  if (is("string")) return Value::of(heap.to_text(subject));
  if (is("length") || is("count")) {
    return Value::whole(subject.kind == Kind::kText ? std::ssize(subject.text)
                                                    : std::ssize(heap.items_of(subject)));
  }
  require(is("list") || is("first") || is("last"));
  const Value list = heap.list(heap.items_of(subject));
  return is("list") ? list : member(heap, list, Value::whole(is("first") ? 0 : -1));
}

bool passes_test(Heap& heap, Text name, const Value& subject, const Values& arguments) {
  const auto is = [&](std::string_view word) { return is_word(name, word); };
  if (arguments.size() == 1) {
    require(is("equalto") || is("eq") || is("==") || is("in"));
    return apply_operator(heap, is("in") ? name : U"==", subject, arguments[0]).is_true();
  }
  const Kind kind = subject.kind;
  require(arguments.empty());
  if (is("defined") || is("undefined")) return subject.is_defined() == is("defined");
  if (is("true") || is("false")) return kind == Kind::kFlag && subject.is_true() == is("true");
  if (is("none")) return kind == Kind::kNone;
  if (is("boolean")) return kind == Kind::kFlag;
  if (is("number")) return subject.is_number();
  if (is("string")) return kind == Kind::kText;
  if (is("mapping")) return kind == Kind::kMap;
  require(is("iterable") || is("sequence"));
  return subject.items != nullptr || kind == Kind::kText || kind == Kind::kUndefined;
}

Value call_method(Heap& heap, Text name, const Value& subject, const Values& arguments) {
  const auto is = [&](std::string_view word) { return is_word(name, word); };
  const Value first = argument(arguments, 0);
  if (subject.kind == Kind::kMap && is("get")) {
    if (const Value* const found = heap.find(*subject.items, first)) return *found;
    return arguments.size() > 1 ? arguments[1] : Value::none();
  }
  const Text text = subject.as_text();
  if (is("replace") && arguments.size() == 2) {
    return joined(heap, split(heap, text, first.as_text()), arguments[1].as_text());
  }
  require(arguments.size() < 2);
  if (is("strip") || is("lstrip") || is("rstrip")) {
    return stripped(heap, text, first, !is("rstrip"), !is("lstrip"));
  }
  if (is("lower")) return in_case(heap, text, 0);
  if (is("capitalize")) return in_case(heap, text, 1);
  if (is("upper")) return in_case(heap, text, text.size());
  if (is("join")) return joined(heap, heap.items_of(first), text);
  const Text part = first.as_text();
  if (is("split")) return heap.list(split(heap, text, part));
  require(is("startswith") || is("endswith"));
  heap.pay(part.size());
  const size_t start = is("endswith") ? text.size() - std::min(text.size(), part.size()) : 0;
  return Value::flag(starts_with(text.substr(start), part));
}

Value range(Heap& heap, const Values& arguments) {
  constexpr size_t kLongestRange = 100'000;
  require(!arguments.empty());
  const bool has_start = arguments.size() > 1;
  const int64_t end = arguments[has_start ? 1 : 0].as_number();
  const int64_t step = arguments.size() > 2 ? arguments[2].as_number() : 1;
  Values numbers;
  for (int64_t i = has_start ? arguments[0].as_number() : 0; step < 0 ? i > end : i < end;
       i += step) {
    require(numbers.size() < kLongestRange);
    numbers.push_back(Value::whole(i));
  }
  return heap.list(std::move(numbers));
}

Value fixed_date(Heap& heap, Text format) {
  constexpr Text kFields = U"YymdBbAaHMS%";
  constexpr std::array<Text, kFields.size()> kValues{U"2026",    U"26",  U"01",       U"01",
                                                     U"January", U"Jan", U"Thursday", U"Thu",
                                                     U"00",      U"00",  U"00",       U"%"};
  std::u32string date;
  for (size_t at = 0; at < format.size(); ++at) {
    if (format[at] != U'%') {
      date += format[at];
      continue;
    }
    ++at;
    require(at < format.size() && kFields.find(format[at]) != Text::npos);
    date += kValues[kFields.find(format[at])];
  }
  return heap.text(std::move(date));
}

}  // namespace tokenstep::jinja
