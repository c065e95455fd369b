#include "world.h"

#include <box2d/box2d.h>

static b2Body *asBody(void *body) { return static_cast<b2Body *>(body); }
static const b2Vec2 *asPoints(const float *points) { return reinterpret_cast<const b2Vec2 *>(points); }

void *world_new(float gravity) { return new b2World(b2Vec2(0, gravity)); }
void world_free(void *world) { delete static_cast<b2World *>(world); }
void world_step(void *world) { static_cast<b2World *>(world)->Step(1.0f / 60, 8, 3); }

void world_keep_awake(void *world, float gravity, float friction) {
	b2World *w = static_cast<b2World *>(world);
	w->SetAllowSleeping(false);
	w->SetGravity(b2Vec2(0, gravity));
	for (b2Body *b = w->GetBodyList(); b; b = b->GetNext()) {
		for (b2Fixture *f = b->GetFixtureList(); f; f = f->GetNext()) {
			f->SetFriction(friction);
		}
	}
}

void body_place(void *body, float x, float y, float angle) {
	b2Body *b = asBody(body);
	b->SetTransform(b2Vec2(x, y) - b2Mul(b2Rot(angle), b->GetLocalCenter()), angle);
}

void *body_new(void *world, int dynamic, float x, float y) {
	b2BodyDef def;
	def.type = dynamic ? b2_dynamicBody : b2_staticBody;
	def.position.Set(x, y);
	return static_cast<b2World *>(world)->CreateBody(&def);
}

void body_set_velocity(void *body, float vx, float vy) { asBody(body)->SetLinearVelocity(b2Vec2(vx, vy)); }

BodyState body_state(void *body) {
	b2Body *b = asBody(body);
	b2Vec2 p = b->GetWorldCenter(), v = b->GetLinearVelocity();
	return {p.x, p.y, v.x, v.y, b->GetMass(), b->IsAwake()};
}

void *body_add_chain(void *body, const float *points, int count) {
	const b2Vec2 *p = asPoints(points);
	b2ChainShape shape;
	shape.CreateChain(p + 1, count - 2, p[0], p[count - 1]);
	return asBody(body)->CreateFixture(&shape, 0);
}

void body_add_edge(void *body, const float *points) {
	b2EdgeShape shape;
	shape.SetTwoSided(asPoints(points)[0], asPoints(points)[1]);
	asBody(body)->CreateFixture(&shape, 0);
}

void body_add_circle(void *body, float radius) {
	b2CircleShape shape;
	shape.m_radius = radius;
	b2FixtureDef def;
	def.shape = &shape;
	def.density = 1;
	def.friction = 0;
	asBody(body)->CreateFixture(&def);
}

int body_add_polygon(void *body, const float *points, int count) {
	b2PolygonShape shape;
	shape.Set(asPoints(points), count);
	asBody(body)->CreateFixture(&shape, 1);
	return shape.m_count;
}

void body_remove(void *body, void *fixture) { asBody(body)->DestroyFixture(static_cast<b2Fixture *>(fixture)); }

void world_add_hinge(void *world, void *a, void *b, float x, float y, float lower, float upper) {
	b2RevoluteJointDef def;
	def.Initialize(asBody(a), asBody(b), b2Vec2(x, y));
	def.enableLimit = lower != 0 || upper != 0;
	def.lowerAngle = lower;
	def.upperAngle = upper;
	static_cast<b2World *>(world)->CreateJoint(&def);
}

float world_widest_gap(void *world) {
	float widest = 0;
	for (b2Joint *j = static_cast<b2World *>(world)->GetJointList(); j; j = j->GetNext()) {
		widest = b2Max(widest, b2Distance(j->GetAnchorA(), j->GetAnchorB()));
	}
	return widest;
}
