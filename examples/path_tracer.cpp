// Checks the path tracer on a black ball, whose shadow has a closed form. Given a file's name, it
// also draws a grey ball there as a PGM picture, from Philox on the left and owen_sequence on the
// right.
#include "path_tracer.hpp"

#include <fstream>
#include <vector>

#include "example.hpp"

namespace {

using namespace tracer;

template <class Directions>
std::vector<float> image_of(scene view) {
    const support::device_vector<float> image(std::size_t{view.width} * view.width);
    support::launch(render<Directions>, view.width, view.width, view, image.data());
    return image.to_host();
}

// At a distance d from the ball's centre, it hides 1 / d^3 of the floor's light. Returns the
// root-mean-square error of the floor's pixels, or NaN if they are biased.
template <class Directions>
double floor_error(const char* name) {
    const scene view{32, 64, 0, 1, 2027};
    const std::vector<float> image = image_of<Directions>(view);
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (unsigned pixel = 0; pixel < image.size(); ++pixel) {
        ray sight = ray::from_camera(pixel, view.width);
        if (sight.to_ball() > 0) continue;
        sight.move(sight.to_floor());
        const double error = double{image[pixel]} - 1 +
                             std::pow(std::hypot(sight.start[0], sight.start[1], 1.0), -3);
        count += 1;
        sum += error;
        squares += error * error;
    }
    std::printf("%s: a pixel's error is %.4f\n", name, std::sqrt(squares / count));
    return example::agrees("  the mean error", sum / count, 0, std::sqrt(squares) / count)
               ? std::sqrt(squares / count)
               : double{NAN};
}

void draw_both(const char* path) {
    const scene view{320, 16, 0.45f, 0.85f, 2027};
    const std::vector<float> halves[] = {image_of<philox_directions>(view),
                                         image_of<owen_directions>(view)};
    std::ofstream file(path);
    file << "P2 " << 2 * view.width << ' ' << view.width << " 255\n";
    for (std::size_t row = 0; row < view.width; ++row) {
        for (const auto& half : halves) {
            for (std::size_t x = 0; x < view.width; ++x)
                file << std::lround(255 * half[row * view.width + x]) << '\n';
        }
    }
    if (!file.flush()) throw std::runtime_error(std::string("cannot write ") + path);
}

}  // namespace

int main(int argc, char** argv) {
    return example::run([&] {
        if (argc > 1) draw_both(argv[1]);
        const double philox = floor_error<philox_directions>("Philox");
        return floor_error<owen_directions>("owen_sequence") < philox / 1.5;
    });
}
