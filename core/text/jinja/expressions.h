#pragma once

#include "text/jinja/lexer.h"

namespace tokenstep::jinja {

// Evaluates expressions as it reads them. What is not needed is passed over unread, so a part that
// is unknown matters only if it is reached.
class ExpressionReader {
 public:
  virtual ~ExpressionReader() = default;

  [[nodiscard]] bool has_used_date() const { return has_used_date_; }
  // The tag that was being read.
  [[nodiscard]] Text present_tag() const;

 protected:
  using Type = Lexeme::Type;

  struct Arguments {
    Values listed;
    Values named;  // Each name, and then its value.
  };

  // Keeps a template from overflowing the stack.
  class Nesting {
   public:
    explicit Nesting(ExpressionReader& reader) : depth_(reader.depth_) { require(++depth_ < 40); }
    ~Nesting() { --depth_; }

   private:
    int& depth_;
  };

  ExpressionReader(Text source, Heap& heap) : heap_(heap), lexemes_(lex(source)) {}

  virtual Value variable(Text name) = 0;
  virtual Value call_macro(const Value& macro, Arguments arguments) = 0;

  [[nodiscard]] const Lexeme& peek(size_t ahead = 0) const;
  // Whether that lexeme is one of these words, which spaces separate.
  [[nodiscard]] bool is_at(std::string_view words, size_t ahead = 0) const;
  bool accept(std::string_view words);
  void expect(std::string_view word) { require(accept(word)); }
  Text take(Type type);
  void advance();

  Value expression();
  // An expression that has no "if".
  Value either();
  // Up to one of the words, or the end of the expression.
  void skip_until(std::string_view words);

  Heap& heap_;
  size_t at_ = 0;

 private:
  Value both();
  Value negation();
  Value comparison();
  Value operation(size_t level);
  Value operand();
  Value atom();
  Value named();
  Value collection(Kind kind, std::string_view closer);
  Value with_members(Value subject);
  Value subscript(const Value& subject);
  Arguments arguments();
  Values listed_arguments();

  std::vector<Lexeme> lexemes_;
  int depth_ = 0;
  bool has_used_date_ = false;
};

}  // namespace tokenstep::jinja
