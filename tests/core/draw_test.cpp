#include "sampling/draw.h"

#include <cmath>

#include "support/helpers.h"

using namespace tokenstep;

TEST_CASE("the stream gives NumPy's numbers, by stepping or by jumping") {
  RandomStream stream(0, 0);
  CHECK(stream.next() == 0.6369616873214543);
  CHECK(stream.next() == 0.2697867137638703);
  CHECK(RandomStream(0, 1).next() == 0.2697867137638703);
  CHECK(RandomStream(~uint64_t{0}, 100000).next() == 0.5818606957600191);
}

TEST_CASE("the draw takes the smallest id whose cumulative probability exceeds u") {
  const std::vector<double> probabilities{0, 0.25, 0, 0.5, 0.25, 0};
  struct Row {
    double u;
    Token id;
    double margin;
  };
  for (const Row row : {Row{0, 1, 0.25}, {0.25, 3, 0}, {0.625, 3, 0.125}, {0.875, 4, 0.125}}) {
    CAPTURE(row.u);
    CHECK(draw(probabilities, row.u).id == row.id);
    CHECK(draw(probabilities, row.u).margin == row.margin);
  }
}

TEST_CASE("rounding never hands u to a removed token") {
  CHECK(draw(std::vector{0.5, 0.4999999, 0.0}, std::nextafter(1.0, 0.0)).id == 1);
}

TEST_CASE("a tally counts the same draws") {
  const std::vector<double> probabilities{0, 0.1, 0, 0.6, 0.3, 0};
  std::vector<uint32_t> expected(probabilities.size());
  for (uint32_t i = 0; i < 500; ++i)
    ++expected[draw(probabilities, RandomStream(3, 7 + i).next()).id];
  CHECK(tally(probabilities, RandomStream(3, 7), 500) == expected);
}
