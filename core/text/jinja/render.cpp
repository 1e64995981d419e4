// Runs a template's statements.

#include "text/jinja/render.h"

#include <algorithm>
#include <array>
#include <utility>

#include "text/jinja/expressions.h"

namespace tokenstep::jinja {
namespace {

// Transformers may give these a value, which is not known here.
constexpr std::array<std::string_view, 5> kUnknownNames{"pad_token", "unk_token", "sep_token",
                                                        "cls_token", "mask_token"};

class Renderer final : public ExpressionReader {
 public:
  Renderer(Text source, Values variables, Heap& heap)
      : ExpressionReader(source, heap), globals_(std::move(variables)) {
    // For templates that ask whether it is defined.
    bind(U"strftime_now", Value::flag(true));
  }

  std::u32string run() {
    run_block();
    require(peek().type == Type::kEnd && jump_ == Jump::kNone);
    return std::move(output_);
  }

 private:
  enum class Jump : uint8_t { kNone, kContinue, kBreak };

  Value variable(Text name) override {
    for (Values* const scope : {&locals_, &globals_}) {
      if (const Value* const found = heap_.find(*scope, Value::of(name))) return *found;
    }
    for (const std::string_view unknown : kUnknownNames) require(!is_word(name, unknown));
    return {};
  }

  void bind(Text name, const Value& value) {
    Values& scope = scopes_ > 0 ? locals_ : globals_;
    scope.push_back(Value::of(name));
    scope.push_back(value);
  }

  void write(Text text) {
    heap_.pay(text.size());
    output_ += text;
  }

  [[nodiscard]] bool is_at_block_end() const {
    if (peek().type != Type::kTag) return peek().type == Type::kEnd;
    return is_at("elif else", 1) || starts_with(peek(1).text, U"end");
  }

  // Takes a tag's start, if it has that word.
  bool accept_tag(std::string_view word) {
    if (peek().type != Type::kTag || !is_at(word, 1)) return false;
    at_ += 2;
    return true;
  }

  void close() { take(Type::kClose); }

  void end(std::string_view word) {
    require(accept_tag(word));
    close();
  }

  void run_block() {
    const Nesting nesting(*this);
    while (jump_ == Jump::kNone && !is_at_block_end()) {
      if (peek().type == Type::kOutput) {
        write(take(Type::kOutput));
      } else if (peek().type == Type::kPrint) {
        advance();
        write(heap_.to_text(expression()));
        close();
      } else {
        run_statement();
      }
    }
    skip_block();
  }

  void skip_block() {
    for (int open = 0; open > 0 || !is_at_block_end(); advance()) {
      if (peek().type != Type::kTag) continue;
      const bool is_block_set = is_at("set", 1) && !is_at("= . ,", 3);
      if (is_block_set || is_at("if for macro call filter with block raw generation", 1)) ++open;
      if (starts_with(peek(1).text, U"end")) --open;
    }
  }

  void run_statement() {
    take(Type::kTag);
    if (accept("if")) {
      run_if();
    } else if (accept("for")) {
      run_for();
    } else if (accept("set")) {
      run_set();
    } else if (accept("macro")) {
      define_macro();
    } else if (accept("generation")) {
      close();
      write(captured("endgeneration"));
    } else {
      jump_ = is_at("break") ? Jump::kBreak : Jump::kContinue;
      expect("break continue");
      close();
    }
  }

  void run_branch(bool is_taken) {
    close();
    if (is_taken) {
      run_block();
    } else {
      skip_block();
    }
  }

  void run_if() {
    bool is_done = false;
    for (bool is_first = true; is_first || accept_tag("elif"); is_first = false) {
      if (is_done) skip_until("");
      const bool is_taken = !is_done && either().is_true();
      run_branch(is_taken);
      is_done = is_done || is_taken;
    }
    if (accept_tag("else")) run_branch(!is_done);
    end("endif");
  }

  Value loop_of(const Values& items, size_t index) {
    const auto place = static_cast<int64_t>(index);
    const int64_t size = std::ssize(items);
    Values loop;
    const auto add = [&](Text name, const Value& value) {
      loop.push_back(Value::of(name));
      loop.push_back(value);
    };
    add(U"index0", Value::whole(place));
    add(U"index", Value::whole(place + 1));
    add(U"revindex0", Value::whole(size - place - 1));
    add(U"revindex", Value::whole(size - place));
    add(U"length", Value::whole(size));
    add(U"first", Value::flag(place == 0));
    add(U"last", Value::flag(place + 1 == size));
    if (place > 0) add(U"previtem", items[index - 1]);
    if (place + 1 < size) add(U"nextitem", items[index + 1]);
    return heap_.list(std::move(loop), Kind::kMap);
  }

  // Those for which the condition that comes next is true.
  Values filtered(const Values& items, Text name) {
    const size_t condition = at_;
    Values kept;
    for (const Value& item : items) {
      at_ = condition;
      bind(name, item);
      if (expression().is_true()) kept.push_back(item);
      locals_.resize(locals_.size() - 2);
    }
    skip_until("");
    return kept;
  }

  void run_for() {
    const Text name = take(Type::kWord);
    expect("in");
    Values items = heap_.items_of(either());
    ++scopes_;
    if (accept("if")) items = filtered(items, name);
    close();
    const size_t body = at_;
    const size_t outer = locals_.size();
    for (size_t i = 0; i < items.size(); ++i) {
      at_ = body;
      bind(name, items[i]);
      bind(U"loop", loop_of(items, i));
      run_block();
      locals_.resize(outer);
      if (std::exchange(jump_, Jump::kNone) == Jump::kBreak) break;
    }
    --scopes_;
    skip_block();
    end("endfor");
  }

  // What a block writes. It is a scope of its own.
  Text captured(std::string_view closer) {
    std::u32string outer_output = std::exchange(output_, {});
    const size_t outer = locals_.size();
    ++scopes_;
    run_block();
    require(jump_ == Jump::kNone);
    end(closer);
    --scopes_;
    locals_.resize(outer);
    return heap_.text(std::exchange(output_, std::move(outer_output))).text;
  }

  void run_set() {
    const Text name = take(Type::kWord);
    if (peek().type == Type::kClose) {
      close();
      bind(name, Value::of(captured("endset")));
      return;
    }
    const Text key = accept(".") ? take(Type::kWord) : Text();
    expect("=");
    const Value value = expression();
    close();
    if (key.empty()) {
      bind(name, value);
      return;
    }
    const Value space = variable(name);
    require(space.kind == Kind::kMap);
    space.items->push_back(Value::of(key));
    space.items->push_back(value);
  }

  void define_macro() {
    require(scopes_ == 0);
    const Text name = take(Type::kWord);
    bind(name, {.kind = Kind::kMacro, .number = static_cast<int32_t>(at_)});
    skip_until("");
    run_branch(false);
    end("endmacro");
  }

  Value call_macro(const Value& macro, Arguments arguments) override {
    require(macro.kind == Kind::kMacro);
    const size_t caller = std::exchange(at_, static_cast<size_t>(macro.number));
    Values callers_locals = std::exchange(locals_, {});
    ++scopes_;
    expect("(");
    for (size_t i = 0; !accept(")"); ++i) {
      const Text name = take(Type::kWord);
      const Value fallback = accept("=") ? expression() : Value();
      const Value* const given = i < arguments.listed.size()
                                     ? &arguments.listed[i]
                                     : heap_.find(arguments.named, Value::of(name));
      bind(name, given != nullptr ? *given : fallback);
      if (!is_at(")")) expect(",");
    }
    close();
    const Text text = captured("endmacro");
    --scopes_;
    locals_ = std::move(callers_locals);
    at_ = caller;
    return Value::of(text);
  }

  Values globals_;
  Values locals_;
  size_t scopes_ = 0;  // The loops, macros and other blocks whose variables do not outlive them.
  Jump jump_ = Jump::kNone;
  std::u32string output_;
};

// Jinja reads every line break as a line feed, and drops one that ends the template.
std::u32string with_line_feeds(Text source) {
  std::u32string text;
  for (size_t i = 0; i < source.size(); ++i) {
    if (!starts_with(source.substr(i), U"\r\n")) text += source[i] == U'\r' ? U'\n' : source[i];
  }
  if (text.ends_with(U'\n')) text.pop_back();
  return text;
}

}  // namespace

Rendered render(Text source, Values variables, Heap& heap) {
  const std::u32string text = with_line_feeds(source);
  Renderer renderer(text, std::move(variables), heap);
  try {
    return {.text = renderer.run(), .has_date = renderer.has_used_date()};
  } catch (const Unsupported&) {
    return {.failed_tag = std::u32string(renderer.present_tag())};
  }
}

}  // namespace tokenstep::jinja
