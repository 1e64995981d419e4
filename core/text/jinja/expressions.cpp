#include "text/jinja/expressions.h"

#include <algorithm>
#include <array>

#include "text/jinja/builtins.h"

namespace tokenstep::jinja {
namespace {

// From the loosest to the tightest.
constexpr std::array<std::string_view, 3> kOperators{"+ -", "~", "* // %"};

}  // namespace

Text ExpressionReader::present_tag() const {
  size_t first = std::min(at_ - std::min<size_t>(at_, 1), lexemes_.size() - 1);
  const auto has_type = [&](size_t at, Type type) { return lexemes_[at].type == type; };
  while (first > 0 && !has_type(first, Type::kTag) && !has_type(first, Type::kPrint)) --first;
  size_t last = first;
  while (!has_type(last, Type::kClose) && !has_type(last, Type::kEnd)) ++last;
  const char32_t* const start = lexemes_[first].text.data();
  const Text end = lexemes_[last].text;
  return {start, static_cast<size_t>(end.data() - start) + end.size()};
}

const Lexeme& ExpressionReader::peek(size_t ahead) const {
  return lexemes_[std::min(at_ + ahead, lexemes_.size() - 1)];
}

bool ExpressionReader::is_at(std::string_view words, size_t ahead) const {
  const Lexeme& lexeme = peek(ahead);
  while (lexeme.type == Type::kWord && !words.empty()) {
    const std::string_view word = words.substr(0, words.find(' '));
    if (is_word(lexeme.text, word)) return true;
    words.remove_prefix(std::min(words.size(), word.size() + 1));
  }
  return false;
}

bool ExpressionReader::accept(std::string_view words) {
  if (!is_at(words)) return false;
  advance();
  return true;
}

Text ExpressionReader::take(Type type) {
  require(peek().type == type);
  advance();
  return lexemes_[at_ - 1].text;
}

void ExpressionReader::advance() {
  // A lexeme takes far longer than a character.
  constexpr size_t kWorkOfLexeme = 16;
  require(peek().type != Type::kEnd);
  heap_.pay(kWorkOfLexeme);
  ++at_;
}

void ExpressionReader::skip_until(std::string_view words) {
  for (int brackets = 0; peek().type != Type::kClose; advance()) {
    if (brackets == 0 && (is_at(words) || is_at(", : ) ] }"))) return;
    if (is_at("( [ {")) ++brackets;
    if (is_at(") ] }")) --brackets;
  }
}

Value ExpressionReader::expression() {
  const Nesting nesting(*this);
  const size_t start = at_;
  skip_until("if");
  if (!accept("if")) {
    at_ = start;
    return either();
  }
  if (!either().is_true()) return accept("else") ? expression() : Value();
  require(!is_at("if"));
  if (accept("else")) skip_until("");
  const size_t end = at_;
  at_ = start;
  const Value value = either();
  expect("if");
  at_ = end;
  return value;
}

Value ExpressionReader::either() {
  Value value = both();
  while (!value.is_true() && accept("or")) value = both();
  if (is_at("or")) skip_until("if else");
  return value;
}

Value ExpressionReader::both() {
  Value value = negation();
  while (value.is_true() && accept("and")) value = negation();
  if (is_at("and")) skip_until("or if else");
  return value;
}

Value ExpressionReader::negation() {
  if (!accept("not")) return comparison();
  const Nesting nesting(*this);
  return Value::flag(!negation().is_true());
}

Value ExpressionReader::comparison() {
  const Value left = operation(0);
  const bool is_negated = is_at("in", 1) && accept("not");
  if (!is_at("== != < > <= >= in")) return left;
  const Text sign = take(Type::kWord);
  return Value::flag(apply_operator(heap_, sign, left, operation(0)).is_true() != is_negated);
}

Value ExpressionReader::operation(size_t level) {
  if (level == kOperators.size()) return operand();
  Value value = operation(level + 1);
  while (is_at(kOperators[level])) {
    const Text sign = take(Type::kWord);
    value = apply_operator(heap_, sign, value, operation(level + 1));
  }
  return value;
}

Value ExpressionReader::operand() {
  const bool is_negative = accept("-");
  Value value = with_members(atom());
  if (is_negative) value = Value::whole(-value.as_number());
  while (is_at("| is")) {
    const bool is_filter = is_word(take(Type::kWord), "|");
    const bool is_negated = !is_filter && accept("not");
    const Text name = take(Type::kWord);
    const Values given = is_at("(") ? listed_arguments() : Values();
    value = is_filter ? apply_filter(heap_, name, value, given)
                      : Value::flag(passes_test(heap_, name, value, given) != is_negated);
  }
  return value;
}

Value ExpressionReader::atom() {
  if (peek().type == Type::kString) {
    std::u32string text;
    while (peek().type == Type::kString) text += unescaped(take(Type::kString));
    return heap_.text(std::move(text));
  }
  if (peek().type == Type::kNumber) {
    Value number = Value::whole(0);
    for (const char32_t digit : take(Type::kNumber)) {
      require(digit <= U'9');
      number = Value::whole(int64_t{10} * number.number + (digit - U'0'));
    }
    return number;
  }
  if (accept("[")) return collection(Kind::kList, "]");
  if (accept("{")) return collection(Kind::kMap, "}");
  if (!accept("(")) return named();
  const Value first = expression();
  if (accept(")")) return first;
  expect(",");
  return apply_operator(heap_, U"+", heap_.list({first}), collection(Kind::kList, ")"));
}

Value ExpressionReader::named() {
  if (accept("true True")) return Value::flag(true);
  if (accept("false False")) return Value::flag(false);
  if (accept("none None")) return Value::none();
  const Text name = take(Type::kWord);
  require(name[0] == U'_' || (name[0] | 0x20U) - U'a' < 26);
  if (!is_at("(")) return variable(name);
  if (is_word(name, "range")) return range(heap_, listed_arguments());
  Arguments given = arguments();
  if (is_word(name, "namespace") && given.listed.empty()) {
    return heap_.list(std::move(given.named), Kind::kMap);
  }
  if (is_word(name, "strftime_now") && given.listed.size() == 1) {
    has_used_date_ = true;
    return fixed_date(heap_, given.listed[0].as_text());
  }
  return call_macro(variable(name), std::move(given));
}

Value ExpressionReader::collection(Kind kind, std::string_view closer) {
  Values items;
  while (!accept(closer)) {
    items.push_back(expression());
    if (kind == Kind::kMap) {
      expect(":");
      items.push_back(expression());
    }
    if (!is_at(closer)) expect(",");
  }
  return heap_.list(std::move(items), kind);
}

Value ExpressionReader::with_members(Value subject) {
  while (is_at("[ .")) {
    if (accept("[")) {
      subject = subscript(subject);
      continue;
    }
    advance();
    const Text name = take(Type::kWord);
    subject = is_at("(") ? call_method(heap_, name, subject, listed_arguments())
                         : member(heap_, subject, Value::of(name));
  }
  return subject;
}

Value ExpressionReader::subscript(const Value& subject) {
  std::array<Value, 3> bounds;
  size_t colons = 0;
  for (;; ++colons) {
    if (!is_at(": ]")) bounds[colons] = expression();
    if (colons == 2 || !accept(":")) break;
  }
  expect("]");
  return colons == 0 ? member(heap_, subject, bounds[0]) : slice(heap_, subject, bounds);
}

ExpressionReader::Arguments ExpressionReader::arguments() {
  Arguments given;
  expect("(");
  while (!accept(")")) {
    const bool is_named = is_at("=", 1);
    if (is_named) {
      given.named.push_back(Value::of(take(Type::kWord)));
      advance();
    }
    (is_named ? given.named : given.listed).push_back(expression());
    if (!is_at(")")) expect(",");
  }
  return given;
}

Values ExpressionReader::listed_arguments() {
  Arguments given = arguments();
  require(given.named.empty());
  return std::move(given.listed);
}

}  // namespace tokenstep::jinja
