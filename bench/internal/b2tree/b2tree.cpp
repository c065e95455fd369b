#include "b2tree.h"

#include <algorithm>
#include <box2d/b2_broad_phase.h>
#include <vector>

static bool overlaps(const B2Box &a, const B2Box &b) {
	return a.minX < b.maxX && b.minX < a.maxX && a.minY < b.maxY && b.minY < a.maxY;
}

// B2Tree drives Box2D's broad phase as b2ContactManager does: proxies are fat, only
// those that left their fat box look for new pairs, and a pair is kept until its
// fat boxes part.
struct B2Tree {
	struct Pair { int32_t low, high; };

	b2BroadPhase phase;
	b2DynamicTree tree; // for QueryEach and Raycast, which have no use for a buffer of moves
	double scale;
	std::vector<B2Box> boxes;
	std::vector<int32_t> proxies, treeProxies;
	std::vector<Pair> cached;
	std::vector<std::vector<int32_t>> partners; // by the lower of a cached pair
	std::vector<int32_t> found;
	int32_t asking;
	float nearest;

	b2AABB aabb(const B2Box &b) const {
		return {b2Vec2(b.minX * scale, b.minY * scale), b2Vec2(b.maxX * scale, b.maxY * scale)};
	}

	b2Vec2 displacement(int32_t i, const B2Box &to) const {
		return b2Vec2((to.minX - boxes[i].minX) * scale, (to.minY - boxes[i].minY) * scale);
	}

	void report(int32_t a, int32_t b) {
		if (overlaps(boxes[a], boxes[b])) {
			found.push_back(a);
			found.push_back(b);
		}
	}

	void AddPair(void *first, void *second) {
		int32_t a = (intptr_t)first, b = (intptr_t)second;
		Pair pair{std::min(a, b), std::max(a, b)};
		auto &list = partners[pair.low];
		if (std::find(list.begin(), list.end(), pair.high) == list.end()) {
			list.push_back(pair.high);
			cached.push_back(pair);
		}
	}

	bool QueryCallback(int32 proxy) {
		report(asking, (intptr_t)tree.GetUserData(proxy));
		return true;
	}

	float RayCastCallback(const b2RayCastInput &input, int32 proxy) {
		b2RayCastOutput output;
		if (!aabb(boxes[(intptr_t)tree.GetUserData(proxy)]).RayCast(&output, input)) {
			return input.maxFraction;
		}
		return nearest = output.fraction;
	}

	void fillTree() {
		for (size_t i = treeProxies.size(); i < boxes.size(); i++) {
			treeProxies.push_back(tree.CreateProxy(aabb(boxes[i]), (void *)i));
		}
	}
};

B2Tree *b2treeNew(const B2Box *boxes, int32_t count, double pixelsPerMeter) {
	auto t = new B2Tree;
	t->scale = 1 / pixelsPerMeter;
	t->boxes.assign(boxes, boxes + count);
	t->partners.resize(count);
	return t;
}

void b2treeFree(B2Tree *t) { delete t; }

int32_t b2treePairs(B2Tree *t, const B2Box *boxes, const int32_t **pairs) {
	for (size_t i = t->proxies.size(); i < t->boxes.size(); i++) {
		t->proxies.push_back(t->phase.CreateProxy(t->aabb(t->boxes[i]), (void *)i));
	}
	for (size_t i = 0; i < t->boxes.size(); i++) {
		t->phase.MoveProxy(t->proxies[i], t->aabb(boxes[i]), t->displacement(i, boxes[i]));
		t->boxes[i] = boxes[i];
	}
	t->phase.UpdatePairs(t);

	t->found.clear();
	size_t kept = 0;
	for (auto pair : t->cached) {
		if (t->phase.TestOverlap(t->proxies[pair.low], t->proxies[pair.high])) {
			t->cached[kept++] = pair;
			t->report(pair.low, pair.high);
		} else {
			auto &list = t->partners[pair.low];
			*std::find(list.begin(), list.end(), pair.high) = list.back();
			list.pop_back();
		}
	}
	t->cached.resize(kept);
	*pairs = t->found.data();
	return t->found.size() / 2;
}

int32_t b2treeQueryEach(B2Tree *t, const B2Box *boxes, const int32_t **pairs) {
	t->fillTree();
	t->found.clear();
	for (size_t i = 0; i < t->boxes.size(); i++) {
		b2AABB box = t->aabb(boxes[i]);
		t->tree.MoveProxy(t->treeProxies[i], box, t->displacement(i, boxes[i]));
		t->boxes[i] = boxes[i];
		t->asking = i;
		t->tree.Query(t, box);
	}
	*pairs = t->found.data();
	return t->found.size() / 2;
}

void b2treeRaycast(B2Tree *t, const B2Ray *rays, int32_t count, double *fractions) {
	t->fillTree();
	for (int32_t i = 0; i < count; i++) {
		const B2Ray &r = rays[i];
		b2AABB ends = t->aabb({r.x, r.y, r.x + r.dx, r.y + r.dy});
		t->nearest = 1;
		t->tree.RayCast(t, {ends.lowerBound, ends.upperBound, 1});
		fractions[i] = t->nearest;
	}
}
