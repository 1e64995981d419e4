// A chat template is a stranger's program. No template may crash, hang or exhaust the memory.

#include <cstdint>

#include "text/chat_template.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const tokenstep::ChatTemplate chat({.jinja = {reinterpret_cast<const char*>(data), size},
                                      .bos = "<s>",
                                      .has_chatml_tokens = true});
  if (chat.is_usable() && chat.ask(U" a,b\n", false).text.empty()) __builtin_trap();
  return 0;
}
