# The fields of pods and their kinds that the description's own examples leave out.
apiVersion: v1
kind: Node
metadata: {name: node-a, labels: {rack: r1}}
status: {allocatable: {cpu: 32, memory: 64Gi}}
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec:
  extendedResourceName: example.com/gpu
  selectors: [{cel: {expression: 'device.driver == "gpu.example.com"'}}]
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: cores}
spec: {selectors: [{cel: {expression: 'device.driver == "cpu.example.com"'}}]}
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: gpus}
spec:
  driver: gpu.example.com
  nodeName: node-a
  pool: {name: node-a, generation: 1, resourceSliceCount: 1}
  devices: [{name: gpu-0}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: {name: cores}
spec:
  driver: cpu.example.com
  nodeName: node-a
  pool: {name: node-a, generation: 1, resourceSliceCount: 1}
  devices: [{name: core-0, nodeAllocatableResourceMappings: {cpu: {allocationMultiplier: 2}}}]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: {name: core, namespace: ml}
spec: {spec: {devices: {requests: [{name: core, exactly: {deviceClassName: cores}}]}}}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: kata}
handler: kata
overhead: {podFixed: {cpu: 250m}}
scheduling:
  nodeSelector: {rack: r1}
  tolerations: [{key: sandbox, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: urgent}, value: 9, globalDefault: true, preemptionPolicy: Never}
---
apiVersion: v1
kind: LimitRange
metadata: {name: sizes, namespace: other}
spec:
  limits: [{type: Container, min: {cpu: 1}, max: {cpu: 8}, maxLimitRequestRatio: {cpu: 2}}]
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: urgent, namespace: ml}
spec:
  hard: {pods: 9}
  scopes: [Terminating]
  scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [urgent]}]}
---
apiVersion: v1
kind: Pod
metadata: {name: full, namespace: ml}
spec:
  runtimeClassName: kata
  activeDeadlineSeconds: 600
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: Exists}]}]
  resources: {requests: {cpu: 4}}
  initContainers:
  - name: side
    restartPolicy: Always
    resources: {requests: {cpu: 1}}
    resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]
  containers:
  - {name: app, resources: {limits: {example.com/gpu: 1}}}
---
apiVersion: v1
kind: Pod
metadata: {name: pinned, namespace: ml}
spec:
  resourceClaims: [{name: core, resourceClaimTemplateName: core}]
  containers:
  - {name: app, resources: {claims: [{name: core, request: core}]}}
