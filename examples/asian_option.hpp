// An Asian call on a stock that follows geometric Brownian motion.
#pragma once

#include <cmath>

constexpr float spot = 100;
constexpr float strike = 100;
constexpr float interest = 0.05f;
constexpr float volatility = 0.2f;
constexpr float years = 1;
constexpr int steps = 64;

inline double discount() { return std::exp(-double{interest} * years); }
