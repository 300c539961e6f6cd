// The paths that the peer needs to reach the error of one of ours. errors.cpp measures these.
#pragma once

namespace bench {

// cuRAND's scrambled Sobol has a linear scramble and a digital shift, and so the variance of Owen's
// scramble: J. Matousek, "On the L2-discrepancy for anchored boxes" (1998).
inline constexpr double basket_peer_path_ratio = 1;

// The path tracer's peer is plain Monte Carlo. The ratio grows with the samples of a pixel.
inline constexpr unsigned tracer_sample_count = 16;
inline constexpr float tracer_ball_albedo = 0.45f;
inline constexpr float tracer_floor_albedo = 0.85f;
inline constexpr double tracer_peer_path_ratio = 2.9;

}  // namespace bench
