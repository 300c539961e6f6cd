// The entries that fill_test.cpp uses as cases of a typed test.
#pragma once

#include "distribution_list.hpp"

namespace support {

using bits8 = entry_instance<entries::bits8>;
using bits16 = entry_instance<entries::bits16>;
using int64 = entry_instance<entries::int64>;
using uniform_half = entry_instance<entries::uniform_half>;
using uniform_float = entry_instance<entries::uniform_float>;
using normal_half = entry_instance<entries::normal_half>;
using normal_float = entry_instance<entries::normal_float>;
using normal_double = entry_instance<entries::normal_double>;
using bernoulli_float = entry_instance<entries::bernoulli_float>;
using poisson_large = entry_instance<entries::poisson_large>;
using discrete = entry_instance<entries::discrete>;

}  // namespace support
