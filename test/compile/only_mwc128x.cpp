// Its assembly must hold the jump table of mwc128x and no other.
#include <wavedice/wavedice.hpp>

float first_normal(unsigned long long seed, unsigned long long offset) {
    wavedice::mwc128x rng(seed, 0, offset);
    return wavedice::normal_distribution<float>()(rng);
}
