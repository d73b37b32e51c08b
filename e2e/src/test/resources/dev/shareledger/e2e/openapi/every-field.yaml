# The fields of the device kinds that the description's own examples leave out.
apiVersion: v1
kind: Namespace
metadata: {name: ml, labels: {resource.kubernetes.io/admin-access: "true"}}
---
{apiVersion: v1, kind: Node, metadata: {name: node-a, labels: {rack: r1}}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: gpu
  annotations: {shareledger.dev/node-choice: pack, shareledger.dev/reserve: memory=1Gi}
spec:
  config:
  - opaque: {driver: gpu.example.com, parameters: {mode: fast}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: counters}
spec:
  driver: gpu.example.com
  pool: {name: rack, generation: 1, resourceSliceCount: 2}
  allNodes: true
  sharedCounters:
  - {name: card, counters: {memory: {value: 40Gi}}}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: parts}
spec:
  driver: gpu.example.com
  pool: {name: rack, generation: 1, resourceSliceCount: 2}
  perDeviceNodeSelection: true
  devices:
  - name: half-0
    nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: In, values: [r1]}]}]}
    attributes: {lanes: {ints: [1]}, modes: {strings: [a]}, flags: {bools: [true]}, firmware: {versions: [1.0.0]}}
    capacity: {memory: {value: 20Gi}}
    consumesCounters: [{counterSet: card, counters: {memory: {value: 20Gi}}}]
    taints: [{key: example.com/warm, value: very, effect: NoSchedule, timeAdded: "2026-01-01T00:00:00Z"}]
    bindingConditions: [Attached]
    bindingFailureConditions: [Failed]
    nodeAllocatableResourceMappings: {memory: {capacityKey: memory, allocationMultiplier: "1"}}
  - {name: half-1, allNodes: true, bindsToNode: true, capacity: {memory: {value: 2Gi}}}
---
apiVersion: resource.k8s.io/v1alpha3
kind: DeviceTaintRule
metadata: {name: by-class}
spec:
  deviceSelector:
    driver: gpu.example.com
    device: half-9
    deviceClassName: gpu
    selectors: [{cel: {expression: "true"}}]
  taint: {key: example.com/old, effect: NoExecute}
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: every-field, namespace: ml}
spec:
  metadata: {labels: {team: vision}}
  spec:
    devices:
      requests:
      - name: gpu
        firstAvailable:
        - name: half
          deviceClassName: gpu
          capacity: {requests: {memory: 10Gi}}
          tolerations: [{key: example.com/warm, value: very, effect: NoSchedule}, {operator: Exists, effect: NoExecute, tolerationSeconds: 5}]
      - name: monitor
        exactly:
          deviceClassName: gpu
          allocationMode: All
          adminAccess: true
          selectors: [{cel: {expression: '!("lanes" in device.attributes["gpu.example.com"])'}}]
      config:
      - {requests: [gpu], opaque: {driver: gpu.example.com, parameters: {mode: slow}}}
