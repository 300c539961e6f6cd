// Seeded property tests: the same items give the same values on any grid, however their steps are
// cut into launches, and after a restart from saved text.
#include <sstream>

#include <wavedice/io.hpp>

#include "support/engines.hpp"
#include "support/fills.hpp"

namespace {

using namespace support;

template <class Engine>
struct scheduled_item {
    Engine rng;
    wd::normal_distribution<float> normal;
    float position;
};

// Metropolis steps: a normal, and then up to two uniforms. If shares_functor, a thread has one
// functor for all of its items, and otherwise each item has its own.
template <class Engine>
__global__ void advance_items(scheduled_item<Engine>* items, unsigned item_count, int step_count,
                              bool shares_functor) {
    wd::normal_distribution<float> normal;
    const wd::uniform_real_distribution<float> uniform;
    for (unsigned k = thread_id(); k < item_count; k += gridDim.x * blockDim.x) {
        Engine rng = items[k].rng;
        if (!shares_functor) normal = items[k].normal;
        float position = items[k].position;
        WAVEDICE_NO_UNROLL
        for (int step = 0; step < step_count; ++step) {
            const float move = normal(rng);
            bool is_accepted = true;
            WAVEDICE_NO_UNROLL
            for (unsigned i = 0; i < k % 3; ++i) is_accepted = uniform(rng) < 0.9f && is_accepted;
            if (is_accepted) position += move;
        }
        items[k] = {rng, normal, position};
    }
}

template <class Case>
class Schedule : public testing::Test {
protected:
    using engine = typename Case::type;
    using item = scheduled_item<engine>;
    static constexpr unsigned item_count = 600;

    std::vector<item> make_items() const {
        std::vector<item> items;
        for (const engine& rng : on_device(item_count, source_.device(64, 1)))
            items.push_back({rng, {}, 0});
        return items;
    }

    std::vector<item> run_steps(const std::vector<item>& items, int step_count,
                                unsigned block_count, unsigned block_size,
                                bool shares_functor = false) const {
        const device_vector<item> copy(items);
        launch(advance_items<engine>, block_count, block_size, copy.data(), item_count, step_count,
               shares_functor);
        return copy.to_host();
    }

    // A Sobol engine's direction numbers are in device memory.
    std::vector<item> restart(const std::vector<item>& items) const {
        std::stringstream file;
        for (const item& one : items) file << one.rng << ' ' << one.normal << '\n';
        std::vector<item> loaded = make_items();
        for (unsigned k = 0; k < item_count; ++k) {
            EXPECT_TRUE(file >> loaded[k].rng >> loaded[k].normal) << "item " << k;
            loaded[k].position = items[k].position;
        }
        return loaded;
    }

    static std::vector<float> get_positions(const std::vector<item>& items) {
        return on_host(item_count, [&](unsigned k) { return items[k].position; });
    }

    unsigned choose_below(unsigned end) { return choices_() % end; }

private:
    engine_source<engine> source_;
    wd::philox4x32 choices_{2027};
};

struct keyed_case {
    using type = wd::keyed;
    static std::string name() { return "keyed"; }
};
template <class... Cases>
testing::Types<Cases..., keyed_case> add_keyed_case(testing::Types<Cases...>);
using scheduled_engines = decltype(add_keyed_case(all_engines{}));
TYPED_TEST_SUITE(Schedule, scheduled_engines, case_names);

TYPED_TEST(Schedule, ValuesDoNotDependOnTheGrid) {
    const auto items = this->make_items();
    for (const int step_count : {1, 3}) {
        const auto expected = this->get_positions(this->run_steps(items, step_count, 10, 64));
        for (unsigned trial = 0; trial < 5; ++trial) {
            const unsigned block_size = trial < 2 ? 128 : 1 + this->choose_below(100);
            const unsigned block_count = trial < 2 ? trial + 1 : 1 + this->choose_below(5);
            EXPECT_TRUE(are_same(this->get_positions(this->run_steps(items, step_count, block_count,
                                                                     block_size, true)),
                                 expected))
                << block_count << " blocks of " << block_size;
        }
    }
}

TYPED_TEST(Schedule, ValuesDoNotDependOnCutsOrRestarts) {
    constexpr unsigned step_count = 11;
    const auto expected =
        this->get_positions(this->run_steps(this->make_items(), step_count, 10, 64));
    for (int trial = 0; trial < 2; ++trial) {
        auto items = this->make_items();
        for (unsigned remaining = step_count; remaining > 0;) {
            const unsigned cut = 1 + this->choose_below(std::min(remaining, 5U));
            items = this->run_steps(items, static_cast<int>(cut), 1 + this->choose_below(4), 96);
            if (trial == 1) items = this->restart(items);
            remaining -= cut;
        }
        EXPECT_TRUE(are_same(this->get_positions(items), expected)) << "trial " << trial;
    }
}

}  // namespace
