#include "gguf/row_stream.h"

#include <algorithm>

namespace tokenstep::gguf {

void RowStream::expect(Tensor tensor, Receiver receiver) {
  const uint64_t offset = tensor.offset;
  const auto next = awaited_.lower_bound(offset);
  if ((next != awaited_.end() && next->first < tensor.end()) ||
      (next != awaited_.begin() && std::prev(next)->second.tensor.end() > offset)) {
    damaged(Message("tensorsOverlap"));
  }
  awaited_.emplace(offset, Awaited{std::move(tensor), std::move(receiver)});
}

void RowStream::feed(Bytes bytes) {
  const auto take = [&](uint64_t most) {
    const Bytes taken = bytes.first(static_cast<size_t>(std::min<uint64_t>(most, bytes.size())));
    bytes = bytes.subspan(taken.size());
    position_ += taken.size();
    return taken;
  };
  while (!bytes.empty() && !awaited_.empty()) {
    const auto& [tensor, receiver] = awaited_.begin()->second;
    if (position_ < tensor.offset) take(tensor.offset - position_);
    const size_t size = tensor.row_bytes();
    Bytes row = take(size - begun_.size());
    if (row.size() < size) {
      begun_.insert(begun_.end(), row.begin(), row.end());
      if (begun_.size() < size) return;
      row = begun_;
    }
    receiver(tensor, row_, row);
    begun_.clear();
    if (++row_ < tensor.rows) continue;
    row_ = 0;
    awaited_.erase(awaited_.begin());
  }
}

}  // namespace tokenstep::gguf
