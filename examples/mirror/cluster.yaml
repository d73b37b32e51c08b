# A made-up snapshot: one node with a DRA driver, one with a device plugin, and a claim that has leaked.
apiVersion: v1
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: ml
- apiVersion: v1
  kind: Node
  metadata:
    name: node-a
  status:
    allocatable: {cpu: "64", memory: 512Gi, pods: "110"}
- apiVersion: v1
  kind: Node
  metadata:
    name: node-b
  status:
    allocatable: {cpu: "64", memory: 512Gi, pods: "110", nvidia.com/gpu: "4"}
- apiVersion: resource.k8s.io/v1
  kind: DeviceClass
  metadata:
    name: gpu
  spec: {}
- apiVersion: resource.k8s.io/v1
  kind: ResourceSlice
  metadata:
    name: node-a-gpus
  spec:
    driver: gpu.example.com
    nodeName: node-a
    pool: {name: node-a, generation: 1, resourceSliceCount: 1}
    devices:
    - name: gpu-0
      allowMultipleAllocations: true
      capacity:
        memory: {value: 80Gi}
- apiVersion: resource.k8s.io/v1
  kind: ResourceClaim
  metadata:
    name: notebook
    namespace: ml
    creationTimestamp: "2026-03-03T09:00:00Z"
    deletionTimestamp: "2026-03-03T17:00:00Z"
  spec:
    devices:
      requests:
      - name: gpu
        exactly:
          deviceClassName: gpu
          capacity:
            requests: {memory: 20Gi}
  status:
    allocation:
      devices:
        results:
        - request: gpu
          driver: gpu.example.com
          pool: node-a
          device: gpu-0
          shareID: 6f1b0c9e-3a52-4d07-8e41-b7a95c2d10f3
          consumedCapacity: {memory: 20Gi}
      nodeSelector:
        nodeSelectorTerms:
        - matchFields:
          - {key: metadata.name, operator: In, values: [node-a]}
    reservedFor:
    - {resource: pods, name: notebook, uid: 2c7d4e81-90ab-4f36-a5d2-0e8f61b3c974}
- apiVersion: v1
  kind: Pod
  metadata:
    name: training
    namespace: ml
    creationTimestamp: "2026-03-03T10:00:00Z"
  spec:
    nodeName: node-b
    containers:
    - name: train
      image: example.com/train
      resources:
        limits: {nvidia.com/gpu: "2"}
        requests: {cpu: "8", nvidia.com/gpu: "2"}
  status:
    phase: Running
    conditions:
    - {type: PodScheduled, status: "True", lastTransitionTime: "2026-03-03T10:00:01Z"}
kind: List
