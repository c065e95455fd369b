// Lengths are metres. Points are pairs of floats.
#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
	float x, y, vx, vy, mass;
	int awake;
} BodyState;

void *world_new(float gravity);
void world_free(void *world);
void world_step(void *world);

// world_keep_awake turns sleep off, and sets gravity and every fixture's friction.
void world_keep_awake(void *world, float gravity, float friction);

void *body_new(void *world, int dynamic, float x, float y);
void body_place(void *body, float x, float y, float angle); // by its centre of mass
void body_set_velocity(void *body, float vx, float vy);
BodyState body_state(void *body);

// The first and last of a chain's points are its ghost vertices.
void *body_add_chain(void *body, const float *points, int count);
void body_add_edge(void *body, const float *points);
void body_add_circle(void *body, float radius);
int body_add_polygon(void *body, const float *points, int count);
void body_remove(void *body, void *fixture);

// A hinge has no limits if both are 0.
void world_add_hinge(void *world, void *a, void *b, float x, float y, float lower, float upper);
float world_widest_gap(void *world);

#ifdef __cplusplus
}
#endif
