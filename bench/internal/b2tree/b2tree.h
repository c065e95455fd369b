#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct { double minX, minY, maxX, maxY; } B2Box;
typedef struct { double x, y, dx, dy; } B2Ray;
typedef struct B2Tree B2Tree;

B2Tree *b2treeNew(const B2Box *boxes, int32_t count, double pixelsPerMeter);
void b2treeFree(B2Tree *tree);
int32_t b2treePairs(B2Tree *tree, const B2Box *boxes, const int32_t **pairs);
int32_t b2treeQueryEach(B2Tree *tree, const B2Box *boxes, const int32_t **pairs);
void b2treeRaycast(B2Tree *tree, const B2Ray *rays, int32_t count, double *fractions);

#ifdef __cplusplus
}
#endif
