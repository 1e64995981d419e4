// The files of `make model`, as models/get_model.py pins them. A run names its model by hash alone.

export interface Release {
  /** The NAME of `make model`, and of the file. */
  name: string;
  bytes: number;
  sha256: string;
}

export const RELEASES: readonly Release[] = [
  {
    name: "smollm2-135m-instruct",
    bytes: 144_811_008,
    sha256: "24caaa2892a6cc9875c61d6495f798a2d392a576d0a8d8dd7488db4f7944aefe",
  },
  {
    name: "smollm2-135m",
    bytes: 144_810_496,
    sha256: "db9d82ef149de128a6373ca7db78f6ffa3887058ed97b08ccff428385845e889",
  },
  {
    name: "smollm2-360m-instruct",
    bytes: 386_404_928,
    sha256: "fee329a6adf84aff84d15d112df628c96e2b81c796c2363fd40dafcf25646efe",
  },
  {
    name: "smollm2-360m",
    bytes: 386_404_416,
    sha256: "6bad999249456859c98110d3db76959e72696f0acbb5da481652532f29dc8cf0",
  },
  {
    name: "gpt2-q8_0",
    bytes: 136_659_072,
    sha256: "65d26bd37e9e3e4835d6941428b753692d2047ac6fb084557f07fe863d353ce8",
  },
  {
    name: "distilgpt2-q8_0",
    bytes: 91_293_888,
    sha256: "94448bbec64da4da214873809f3fc240d36caa7486269e54368e8a42778fb44f",
  },
  {
    name: "gpt2",
    bytes: 252_470_336,
    sha256: "b12557463d01e1980f64ddb8c4fcbcfacbcf71b2f8162a3a6401405ca0ff872d",
  },
  {
    name: "distilgpt2",
    bytes: 167_292_032,
    sha256: "7476bb5e2cc7711a6b094e9a63aa14e95534ac7b5becb0feadba60a3558901be",
  },
];

export const releaseWith = (sha256: string): Release | undefined =>
  RELEASES.find((release) => release.sha256 === sha256);
