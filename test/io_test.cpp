// Saved states.
#include <iomanip>
#include <sstream>

#include <wavedice/io.hpp>

#include "support/distribution_list.hpp"
#include "support/engines.hpp"

namespace {

using namespace support;

template <class T>
std::string saved(const T& x) {
    std::ostringstream out;
    out << x;
    return out.str();
}

template <class T>
testing::AssertionResult is_refused(const std::string& text, T x) {
    const T before = x;
    if (std::istringstream(text) >> x) return testing::AssertionFailure() << "loaded " << text;
    return testing::AssertionResult(x == before) << "changed by " << text;
}

// Text that an earlier release wrote, by name.
std::string released_text(const std::string& name) {
    const char* lines[][2] = {
#include "data/saved_states.inc"
    };
    for (const auto& line : lines) {
        if (line[0] == name) return line[1];
    }
    return "";
}

// The saved text for these fields, computed from the format's definition without using the library.
std::string with_hash(const std::string& fields) {
    std::uint32_t hash = 2166136261;
    for (const char c : fields) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619;
    std::ostringstream out;
    out << fields << ':' << std::hex << std::setw(8) << std::setfill('0') << hash;
    return out.str();
}

template <class Case>
class Saved : public testing::Test {
protected:
    auto make(std::uint64_t offset) const { return source_.host(0, offset)(3); }

private:
    engine_source<typename Case::type> source_;
};
TYPED_TEST_SUITE(Saved, all_engines, case_names);

TYPED_TEST(Saved, ResumesFromEveryPhase) {
    for (const std::uint64_t offset : {0x0ULL, 0x3fffffffdULL, 0xfffffffffffffffdULL}) {
        auto original = this->make(offset);
        for (int step = 0; step < 9; ++step, original()) {
            auto loaded = this->make(99);
            ASSERT_TRUE(std::istringstream(saved(original)) >> loaded);
            EXPECT_TRUE(loaded == original);
            EXPECT_EQ(first_outputs(loaded), first_outputs(original));
        }
    }
}

TYPED_TEST(Saved, OpensTheReleasedFormat) {
    const std::string name =
        TypeParam::name() + (is_quasi_random<typename TypeParam::type> ? " with a hash" : "");
    EXPECT_EQ(saved(this->make(6)), released_text(name))
        << "{\"" << name << "\", \"" << saved(this->make(6)) << "\"},";
    for (const std::string& text : {released_text(TypeParam::name()), released_text(name)}) {
        auto loaded = this->make(99);
        ASSERT_TRUE(std::istringstream(text) >> loaded);
        EXPECT_EQ(first_outputs(loaded), first_outputs(this->make(6)));
    }
}

TYPED_TEST(Saved, RefusesEveryTruncationAndEveryChangedCharacter) {
    const std::string text = saved(this->make(6));
    for (std::size_t k = 0; k < text.size(); ++k) {
        EXPECT_TRUE(is_refused(text.substr(0, k), this->make(99)));
        for (const char other : {'0', 'f', 'F', ':', ' ', '-', '\0'}) {
            if (other == text[k]) continue;
            EXPECT_TRUE(is_refused(text.substr(0, k) + other + text.substr(k + 1), this->make(99)));
        }
    }
}

TYPED_TEST(Saved, RefusesEveryOtherEngine){
#define REFUSE_IF_OTHER(other, bytes)                                                           \
    if (TypeParam::name() != #other) {                                                          \
        EXPECT_TRUE(is_refused(released_text(#other) + std::string(200, ' '), this->make(99))); \
    }
    FOR_EACH_PSEUDO_RANDOM_ENGINE(REFUSE_IF_OTHER) FOR_EACH_QUASI_RANDOM_ENGINE(REFUSE_IF_OTHER)}

TEST(SavedText, HasTheDocumentedFields) {
    const std::string seed = ":89abcdef:01234567";
    EXPECT_EQ(
        saved(wd::philox4x32(0x0123456789abcdef, 7, 22)),
        with_hash("wavedice-1:000a0000" + seed + ":00000005:00000000:00000007:00000000:00000002"));
    const wd::stream<wd::xorwow> s(0x0123456789abcdef, 7, 22);
    const std::string text =
        with_hash("wavedice-1:80000002" + seed + ":00000007:00000000:00000016:00000000");
    EXPECT_EQ(saved(s), text);
    wd::stream<wd::xorwow> loaded(1);
    EXPECT_TRUE(std::istringstream(text) >> loaded && loaded == s);
    EXPECT_TRUE(is_refused(text, wd::stream<>(1)));
    EXPECT_TRUE(is_refused(saved(wd::philox4x32(1)), wd::philox4x32_engine<7>(1)));
}

TEST(SavedText, RefusesDegenerateStatesAndOtherVersions) {
    const std::string zero = ":00000000";
    const std::string one = ":00000001";
    const std::string zeros = zero + zero + zero;
    EXPECT_FALSE(is_refused(with_hash("wavedice-1:00000001" + zeros + one), wd::mwc128x(1)));
    EXPECT_TRUE(is_refused(with_hash("wavedice-2:00000001" + zeros + one), wd::mwc128x(1)));
    EXPECT_TRUE(is_refused(with_hash("wavedice-1:00000001" + zeros + zero), wd::mwc128x(1)));
    EXPECT_TRUE(is_refused(with_hash("wavedice-1:00000001:ffffffff:ffffffff:ffffffff:ffcccc65"),
                           wd::mwc128x(1)));
    EXPECT_TRUE(
        is_refused(with_hash("wavedice-1:00000002" + zeros + zero + zero + one), wd::xorwow(1)));
    EXPECT_TRUE(
        is_refused(with_hash("wavedice-1:00000003" + one + one + one + zeros), wd::mrg32k3a(1)));
    EXPECT_TRUE(
        is_refused(with_hash("wavedice-1:00000006" + one + one + one + one), wd::lfsr113(1)));
    EXPECT_TRUE(is_refused(with_hash("wavedice-1:000a0000" + zeros + zeros + ":00000004"),
                           wd::philox4x32(1)));
}

TEST(SavedText, OfAStreamTellsAChosenSubsequenceFromAHashedOne) {
    using short_stream = wd::stream<wd::threefry2x32>;
    const short_stream hashed = short_stream(1).fold_in(2);
    const short_stream chosen(hashed.seed, hashed.subsequence);
    EXPECT_TRUE(hashed != chosen);
    for (const short_stream& s : {hashed, chosen}) {
        short_stream loaded(0);
        ASSERT_TRUE(std::istringstream(saved(s)) >> loaded);
        EXPECT_TRUE(loaded == s && loaded.engine() == s.engine());
    }
}

TEST(SavedSobol, LoadsOnlyIntoItsDimension) {
    const auto directions = wd::sobol_directions<std::uint32_t>(3);
    const wd::sobol_stream<std::uint32_t> plain(directions.data(), 3);
    const wd::owen_sobol_stream<std::uint32_t> scrambled(directions.data(), 3, 9);
    for (const unsigned index : {0U, 1U, 2U, 1000U}) {
        EXPECT_TRUE(is_refused(saved(plain.engine(1, index)), plain.engine(2)));
        EXPECT_TRUE(is_refused(saved(scrambled.engine(1, index)), scrambled.engine(2)));
    }

    // As version 0.2 saved a state: with no hash of the direction numbers.
    const auto get_old_text = [](const wd::sobol32& engine) {
        std::ostringstream fields;
        fields << "wavedice-1:40000020:000003e8:" << std::hex << std::setw(8) << std::setfill('0')
               << engine.point();
        return with_hash(fields.str());
    };
    EXPECT_FALSE(is_refused(get_old_text(plain.engine(1, 1000)), plain.engine(1)));
    EXPECT_TRUE(is_refused(get_old_text(plain.engine(1, 1000)), plain.engine(2)));

    for (const std::uint32_t shift : {0x12345678U, 1U << 31}) {
        auto shifted = wd::sobol32::resume(&directions[32], 0, shift);
        shifted.discard(1000);
        EXPECT_TRUE(is_refused(saved(shifted), plain.engine(2)));
        auto loaded = plain.engine(1);
        EXPECT_TRUE(std::istringstream(saved(shifted)) >> loaded && loaded == shifted);

        loaded =
            shift == 1U << 31 ? wd::sobol32::resume(&directions[32], 0, shift) : plain.engine(1);
        EXPECT_TRUE(std::istringstream(get_old_text(shifted)) >> loaded && loaded == shifted);
    }
}

TEST(SavedDistribution, ResumesWithItsParametersAndCachedValues) {
    std::vector<std::string> texts;
    for_each_entry([&](auto entry) {
        using Entry = decltype(entry);
        const entry_instance<Entry> instance;
        auto original = instance.host();
        auto loaded = original;
        if constexpr (!owns_memory<Entry>) loaded = factory_of<Entry>::make({1, 0.5, 0.25, 1});
        // Drawing from all of them would only lengthen the build.
        if constexpr (decltype(original)::values_out > 1) {
            wd::mwc128x rng(1);
            original(rng);
        }
        texts.push_back(saved(original));
        EXPECT_TRUE(std::istringstream(texts.back()) >> loaded && loaded == original)
            << Entry::name;
    });
    for (const std::string& text : texts)
        EXPECT_EQ(is_refused(text, wd::normal_distribution<float>()),
                  text.substr(11, 8) != "20040103")
            << text;
}

TEST(SavedDistribution, HasTheDocumentedFields) {
    wd::philox4x32 rng(1);
    wd::normal_distribution<float, wd::portable> normal(1, 2);
    const std::string zeros = ":00000000:00000000:00000000";
    EXPECT_EQ(saved(normal),
              with_hash("wavedice-1:20040104:00000001:3f800000:40000000:00000000" + zeros + zeros));
    const float second = wd::draw<2>(normal, wd::philox4x32(1))[1];
    normal(rng);
    const std::string text = released_text("normal");
    EXPECT_EQ(saved(normal), text);
    normal = decltype(normal)();
    for (std::size_t k = 0; k < text.size(); ++k)
        EXPECT_TRUE(is_refused(text.substr(0, k) + 'x' + text.substr(k + 1), normal));
    ASSERT_TRUE(std::istringstream(text) >> normal);
    EXPECT_EQ(normal(rng), second);
}

// The tag of every engine is part of the format.
TYPED_TEST(Saved, TagsOfCachedValuesAreThoseReleased) {
    auto rng = this->make(6);
    wd::normal_distribution<float, wd::portable> normal;
    normal(rng);
    if constexpr (!is_quasi_random<decltype(rng)>) {
        const std::string name = "normal on " + TypeParam::name();
        EXPECT_EQ(saved(normal), released_text(name))
            << "{\"" << name << "\", \"" << saved(normal) << "\"},";
    } else {
        EXPECT_TRUE(normal == decltype(normal)());
    }
}

TEST(SavedDistribution, KeepsItsPointerAndChecksItsSize) {
    const float weights[] = {1, 2, 3};
    using pick = wd::categorical_distribution<float>;
    pick loaded(weights + 1, 2);
    EXPECT_TRUE(std::istringstream(saved(pick(weights, 2))) >> loaded &&
                loaded.data() == weights + 1);
    EXPECT_TRUE(is_refused(saved(pick(weights, 3)), loaded));
    EXPECT_TRUE(
        is_refused(saved(wd::binomial_distribution<int>(2.5)), wd::binomial_distribution<int>()));
}

TEST(SavedText, SharesAStreamWhateverItsFlags) {
    std::stringstream file;
    file << std::uppercase << std::showbase << std::setw(200) << std::setfill('*') << wd::mwc128x(1)
         << "\r\n\t" << wd::philox4x32(2) << wd::xorwow(3) << " 42";
    wd::mwc128x a(9);
    wd::philox4x32 b(9);
    wd::xorwow c(9);
    int after = 0;
    ASSERT_TRUE(file >> std::noskipws >> a >> b >> c >> std::skipws >> after);
    EXPECT_TRUE(a == wd::mwc128x(1) && b == wd::philox4x32(2) && c == wd::xorwow(3) && after == 42);
}

}  // namespace
