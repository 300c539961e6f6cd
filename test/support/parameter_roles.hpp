// Describes a distribution's parameters independently of its type.
#pragma once

namespace support {

// What a parameter is, so that a test can choose values for it.
enum class role { location, exponent, scale, shape, probability, trials };

constexpr int max_parameter_count = 4;

struct arguments {
    double a, b, c, d;
};

}  // namespace support
