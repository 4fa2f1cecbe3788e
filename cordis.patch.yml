- insert:
    - id: dsh-perm-gate
      name: dsh-perm-gate
    - id: dsh-perm-gate-presets
      name: dsh-perm-gate/presets

# The host's preset table waits for ours. Its `config` is left alone, so everyone else's presets survive.
- id: permission
  inject: [permGatePresets]
