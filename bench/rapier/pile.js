// Drops voxel bodies into a voxel bowl in Rapier. pile_rapier.go calls this, in Node.
const rapier = require("@dimforge/rapier2d-compat");

const pixelsPerMetre = 32;
const friction = 0.6;

function voxels(pixels) {
  const size = { x: 1 / pixelsPerMetre, y: 1 / pixelsPerMetre };
  return rapier.ColliderDesc.voxels(Int32Array.from(pixels), size).setFriction(friction);
}

// The scene is JSON. Pixels are pairs of x and y, and lengths are pixels and steps.
function build(json) {
  const scene = JSON.parse(json);
  const world = new rapier.World({ x: 0, y: (scene.Gravity * 60 * 60) / pixelsPerMetre });
  world.createCollider(voxels(scene.Ground));
  const bodies = scene.Rocks.map((rock) => {
    const description = rapier.RigidBodyDesc.dynamic()
      .setTranslation(rock.Origin.X / pixelsPerMetre, rock.Origin.Y / pixelsPerMetre)
      .setRotation(rock.Angle)
      .setCanSleep(false);
    const body = world.createRigidBody(description);
    world.createCollider(voxels(rock.Pixels), body);
    return body;
  });
  return {
    run(steps) {
      for (let i = 0; i < steps; i++) world.step();
    },
    y: (i) => bodies[i].worldCom().y * pixelsPerMetre,
    free: () => world.free(),
  };
}

module.exports = { ready: rapier.init(), build };
