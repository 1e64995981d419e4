#include "training/optimizer.h"

#include <cmath>

#include "base/portable_math.h"

namespace tokenstep {
namespace {

constexpr float kMuonRate = 0.02F;
constexpr float kMuonDecay = 0.04F;
constexpr float kMomentum = 0.95F;
constexpr size_t kNewtonSchulzSteps = 5;
constexpr std::array<float, 3> kQuintic{3.4445F, -4.7750F, 2.0315F};

constexpr float kAdamRate = 0.01F;
constexpr float kAdamDecay = 0.01F;
constexpr std::array<float, 2> kBetas{0.9F, 0.99F};
constexpr float kAdamEpsilon = 1e-8F;

// A rare character's moments would dwindle into subnormals, which are slow.
float flushed(float moment) { return std::abs(moment) < 1e-30F ? 0 : moment; }

// What an average that started from 0 lacks, after so many steps.
float bias_correction(float beta, size_t step) {
  return static_cast<float>(1 - portable::exp(static_cast<double>(step) * portable::log(beta)));
}

}  // namespace

Optimizer::Optimizer(const Parameters& parameters, const kernels::Kernels& kernels)
    : parameters_(parameters),
      kernels_(kernels),
      update_(parameters.shape.hidden * parameters.shape.width),
      other_(update_),
      gram_(parameters.shape.width, parameters.shape.width),
      polynomial_(gram_) {}

void Optimizer::add_start(Pieces& pieces, uint64_t seed) {
  parameters_.add_start(pieces, state_.weights, seed);
  for (std::vector<float>* each : {&state_.means, &next_.weights, &next_.means})
    pieces.emplace_back([this, each] { each->resize(parameters_.count); });
  for (std::vector<float>* each : {&state_.squares, &next_.squares})
    pieces.emplace_back(
        [this, each] { each->resize(parameters_.all[parameters_.first_matrix].start); });
}

void Optimizer::add_update(Pieces& pieces, std::span<const float> gradients, size_t step,
                           float rate) {
  pieces.emplace_back([this, gradients] {
    double squares = 0;
    for (const Tensor& each : parameters_.all)
      squares += kernels_.sum_of_squares(each.flat(gradients));
    clip_ = static_cast<float>(std::min(1.0, 1 / (std::sqrt(squares) + 1e-6)));
  });
  const std::span all(parameters_.all);
  for (const Tensor& tensor : all.first(parameters_.first_matrix))
    pieces.emplace_back([=, this, &tensor] { adamw(tensor, gradients, step, kAdamRate * rate); });
  for (const Tensor& matrix : all.subspan(parameters_.first_matrix)) {
    pieces.emplace_back([=, this, &matrix] { start_muon(matrix, gradients); });
    pieces.insert(pieces.end(), kNewtonSchulzSteps, [this] { newton_schulz(); });
    pieces.emplace_back([=, this, &matrix] { finish_muon(matrix, kMuonRate * rate); });
  }
}

void Optimizer::adamw(const Tensor& tensor, std::span<const float> gradients, size_t step,
                      float rate) {
  const float stride = rate / bias_correction(kBetas[0], step);
  const float square_gain = 1 / bias_correction(kBetas[1], step);
  const float kept = 1 - rate * kAdamDecay;
  for (size_t i = tensor.start; i < tensor.start + tensor.rows * tensor.columns; ++i) {
    const float gradient = clip_ * gradients[i];
    const float mean = flushed(kBetas[0] * state_.means[i] + (1 - kBetas[0]) * gradient);
    const float square =
        flushed(kBetas[1] * state_.squares[i] + (1 - kBetas[1]) * gradient * gradient);
    next_.means[i] = mean;
    next_.squares[i] = square;
    next_.weights[i] =
        kept * state_.weights[i] - stride * mean / (std::sqrt(square * square_gain) + kAdamEpsilon);
  }
}

// x = Nesterov's momentum, scaled so that no singular value is above 1
void Optimizer::start_muon(const Tensor& matrix, std::span<const float> gradients) {
  const std::span<const float> gradient = matrix.flat(gradients);
  const std::span<float> mean = matrix.flat(std::span(next_.means));
  const std::span<float> update = std::span(update_).first(mean.size());
  const float gain = clip_ * (1 - kMomentum);
  kernels_.combine(mean, kMomentum, matrix.flat(std::span(state_.means)), gain, gradient);
  kernels_.combine(update, kMomentum, mean, gain, gradient);
  const float norm = std::sqrt(kernels_.sum_of_squares(update));
  kernels_.combine(update, 1 / (norm + 1e-7F), update, 0, update);

  const size_t width = parameters_.shape.width;
  if (matrix.columns > width) {
    kernels_.transpose({other_.data(), matrix.columns, width, width},
                       Grid{update_.data(), width, matrix.columns, matrix.columns});
    std::swap(update_, other_);
  }
  x_ = {update_.data(), mean.size() / width, width, width};
}

// For a product that is known to be symmetric: half is worked out, and the rest mirrored.
void Optimizer::multiply_symmetric(Grid out, Grid left, Grid right) const {
  constexpr size_t kBand = kernels::kTileRows;
  for (size_t first = 0; first < out.rows; first += kBand) {
    const size_t end = first + kBand;
    kernels_.multiply_grids(out.part(first, 0, kBand, end),
                            left.part(first, 0, kBand, left.columns),
                            right.part(0, 0, right.rows, end), false);
    kernels_.transpose(out.part(0, first, first, kBand), out.part(first, 0, kBand, first));
  }
}

// x = x (a + b G + c G^2), where G = x^T x. It moves each singular value toward 1.
void Optimizer::newton_schulz() {
  multiply_symmetric(gram_.grid(), x_.transposed(), x_);
  multiply_symmetric(polynomial_.grid(), gram_.grid(), gram_.grid());
  kernels_.combine(polynomial_.all(), kQuintic[1], gram_.all(), kQuintic[2], polynomial_.all());
  for (size_t i = 0; i < x_.columns; ++i) polynomial_[i][i] += kQuintic[0];
  const Grid next{other_.data(), x_.rows, x_.columns, x_.columns};
  kernels_.multiply_grids(next, x_, polynomial_.grid(), false);
  std::swap(update_, other_);
  x_ = next;
}

void Optimizer::finish_muon(const Tensor& matrix, float rate) {
  if (matrix.columns > x_.columns) {
    kernels_.transpose({other_.data(), matrix.rows, matrix.columns, matrix.columns}, x_);
    std::swap(update_, other_);
  }
  const float tallness = static_cast<float>(matrix.rows) / static_cast<float>(matrix.columns);
  kernels_.combine(matrix.flat(std::span(next_.weights)), 1 - rate * kMuonDecay,
                   matrix.flat(std::span(state_.weights)),
                   -rate * std::sqrt(std::max(1.0F, tallness)), update_);
}

}  // namespace tokenstep
