#include <opencv2/imgproc.hpp>
#include <vector>

namespace {

// A Blaster keeps its discs and buffers from one blast to the next.
struct Blaster {
  int radius = -1, outer = -1;
  cv::Mat inner, ring;        // ring is outside the radius, up to and including rim
  std::vector<cv::Point> rim; // the first pixels beyond the outer radius
  cv::Mat ground, connected, loose, removed, labels;
  std::vector<uchar> crumbs;

  void prepare(int r, int r2) {
    if (r == radius && r2 == outer) return;
    radius = r, outer = r2;
    int reach = outer + 1, side = 2 * reach + 1;
    inner = cv::Mat::zeros(side, side, CV_8U);
    ring = cv::Mat::zeros(side, side, CV_8U);
    ground.create(side, side, CV_8U);
    rim.clear();
    for (int y = 0; y < side; y++) {
      for (int x = 0; x < side; x++) {
        int dx = std::abs(x - reach), dy = std::abs(y - reach), d = dx * dx + dy * dy;
        int nx = std::max(dx - 1, 0), ny = std::max(dy - 1, 0);
        if (nx * nx + ny * ny > outer * outer) continue;
        (d <= radius * radius ? inner : ring).at<uchar>(y, x) = 255;
        if (d > outer * outer) rim.emplace_back(x, y);
      }
    }
  }

  // Each of these leaves the connected ground in connected, and its crumbs in loose.
  void byFloodFill(cv::Point middle) {
    cv::floodFill(ground, middle, 1, nullptr, 0, 0, 8);
    cv::compare(ground, 1, connected, cv::CMP_EQ);
    cv::bitwise_and(connected, ring, loose);
    for (cv::Point p : rim)
      if (loose.at<uchar>(p)) cv::floodFill(loose, p, 0, nullptr, 0, 0, 8);
  }

  void byComponents(cv::Point middle) {
    cv::connectedComponents(ground, labels, 8, CV_16U);
    cv::compare(labels, labels.at<ushort>(middle), connected, cv::CMP_EQ);
    cv::bitwise_and(connected, ring, loose);
    crumbs.assign(cv::connectedComponents(loose, labels, 8, CV_16U), 255);
    crumbs[0] = 0;
    for (cv::Point p : rim) crumbs[labels.at<ushort>(p)] = 0;
    const ushort *label = labels.ptr<ushort>();
    const uchar *crumb = crumbs.data();
    uchar *out = loose.data;
    for (size_t i = 0, n = loose.total(); i < n; i++) out[i] = crumb[label[i]];
  }

  int blast(cv::Mat &level, cv::Point center, bool components) {
    cv::Point middle(outer + 1, outer + 1);
    cv::Rect square(center - middle, ground.size());
    cv::Rect window = square & cv::Rect({}, level.size()), local = window - square.tl();
    if (window != square) ground.setTo(0);
    cv::compare(level(window), 1, ground(local), cv::CMP_EQ);
    components ? byComponents(middle) : byFloodFill(middle);
    cv::bitwise_and(connected, inner, removed);
    cv::bitwise_or(removed, loose, removed);
    cv::subtract(level(window), removed(local), level(window));
    return cv::countNonZero(removed);
  }
};

} // namespace

extern "C" long cv_blast(uchar *pixels, int width, int height, const int *centers, int count, int radius, int outer,
                         int by_components) {
  static Blaster blaster;
  cv::setNumThreads(0);
  blaster.prepare(radius, outer);
  cv::Mat level(height, width, CV_8U, pixels);
  long removed = 0;
  for (int i = 0; i < count; i++) removed += blaster.blast(level, {centers[2 * i], centers[2 * i + 1]}, by_components);
  return removed;
}

extern "C" int cv_pieces(uchar *pixels, int width, int height) {
  static cv::Mat labels;
  cv::setNumThreads(0);
  return cv::connectedComponents(cv::Mat(height, width, CV_8U, pixels), labels, 8, CV_32S) - 1;
}
