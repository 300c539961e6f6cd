// Prices a basket option by Monte Carlo and by quasi-Monte Carlo. The error bars come from
// repeating each with independent seeds.
#include "basket_option.hpp"

#include <optional>

#include <wavedice/device_owen_sobol_table.hpp>
#include <wavedice/sobol_directions.hpp>

#include "example.hpp"

namespace {

using namespace basket;

constexpr unsigned paths = 1 << 12;
constexpr unsigned replicates = 32;

struct estimate {
    double sum = 0;
    double squares = 0;

    void add(double x) {
        sum += x;
        squares += x * x;
    }
    double mean() const { return sum / replicates; }
    double error() const {
        return std::sqrt((squares / replicates - mean() * mean()) / (replicates - 1));
    }
};

// The geometric mean is log-normal, so Black's formula prices its call.
double geometric_price() {
    const double variance =
        std::pow(volatility, 2.0) * (1 + (assets - 1) * double{correlation}) / assets;
    const double forward = 100 * std::exp((variance - std::pow(volatility, 2.0)) / 2);
    const double d = (std::log(forward / double{strike}) + variance / 2) / std::sqrt(variance);
    const auto cdf = [](double z) { return std::erfc(-z / std::sqrt(2.0)) / 2; };
    return forward * cdf(d) - double{strike} * cdf(d - std::sqrt(variance));
}

// Returns the standard error of the arithmetic basket's price, or NaN if the check fails.
template <class Kernel, class MakeStream>
double price(const char* method, Kernel kernel, MakeStream stream_for_seed) {
    const support::device_vector<payoffs> sums(paths / paths_per_thread);
    estimate arithmetic;
    estimate geometric;
    for (unsigned seed = 0; seed < replicates; ++seed) {
        const auto s = stream_for_seed(seed);
        support::launch(kernel, paths / paths_per_thread / 64, 64, s, make_market(), sums.data());
        double totals[2] = {};
        for (const payoffs& sum : sums.to_host()) {
            totals[0] += double{sum.arithmetic} / paths;
            totals[1] += double{sum.geometric} / paths;
        }
        arithmetic.add(totals[0]);
        geometric.add(totals[1]);
    }
    std::printf("%s: the basket's price is %.5f +- %.5f\n", method, arithmetic.mean(),
                arithmetic.error());
    return example::agrees("  the geometric basket's", geometric.mean(), geometric_price(),
                           geometric.error())
               ? arithmetic.error()
               : double{NAN};
}

bool check() {
    const support::device_vector directions(wd::sobol_directions<std::uint32_t>(assets));
    using points = wd::owen_sobol_stream<std::uint32_t>;
    const auto scrambled = [&](unsigned seed) { return points(directions.data(), assets, seed); };
    std::optional<wd::device_owen_sobol_table> table;
    const auto tabulated = [&](unsigned seed) {
        return table.emplace(wd::owen_sobol_table(assets, seed)).points();
    };
    using table_points = wd::owen_table_stream<wd::device_memory>;
    const double pseudo =
        price("Philox", simulate<wd::stream<>>, [](unsigned seed) { return wd::stream<>(seed); });
    return price("Owen-scrambled Sobol", simulate<table_points>, tabulated) < pseudo / 10 &&
           price("The same, walking", walk<points>, scrambled) < pseudo / 10;
}

}  // namespace

int main() { return example::run(check); }
