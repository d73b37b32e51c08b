# Pods, rollouts and the kinds that shape them, with the fields that the ledger keeps.
components:
  schemas:
    Resources:
      type: object
      properties: &amounts
        requests: {$ref: "#/components/schemas/Amounts"}
        limits: {$ref: "#/components/schemas/Amounts"}
    PodSizes:
      type: object
      description: Each `resources` replaces the old one whole. Init containers are named like any other.
      properties: &sizes
        containers:
          type: array
          maxItems: 128
          items:
            type: object
            required: [name, resources]
            properties:
              name: &container {type: string, examples: [app]}
              resources: {$ref: "#/components/schemas/Resources"}
        resources: {$ref: "#/components/schemas/Resources", description: The pod's own.}
    PodClaims:
      type: array
      items:
        type: object
        description: Has either `resourceClaimName` or `resourceClaimTemplateName`.
        required: [name]
        properties:
          name: &text {type: string}
          resourceClaimName: *text
          resourceClaimTemplateName: *text
    PodTolerations:
      type: array
      items:
        type: object
        properties:
          key: *text
          operator: {type: string, default: Equal}
          value: *text
          effect: {type: string, examples: [NoSchedule]}
          tolerationSeconds: &integer {type: integer}
    PodPhase: {type: string, enum: [Pending, Running, Succeeded, Failed, Unknown]}

    Pod:
      type: object
      required: [apiVersion, kind, metadata, spec]
      properties:
        apiVersion: {type: string, const: v1}
        kind: {type: string, const: Pod}
        metadata: {$ref: "#/components/schemas/Metadata"}
        spec:
          type: object
          description: >-
            Required pod affinity and anti-affinity, `DoNotSchedule` topology spread, host ports, scheduling gates
            and inline EBS, GCE, iSCSI and RBD disks get 422. Kubernetes' other fields are dropped.
          required: [containers]
          properties:
            nodeName: {type: string, examples: [node-a]}
            initContainers: &containers {type: array, maxItems: 64, items: {$ref: "#/components/schemas/Container"}}
            containers: *containers
            resources: {$ref: "#/components/schemas/Resources"}
            overhead: {$ref: "#/components/schemas/Amounts"}
            resourceClaims: {$ref: "#/components/schemas/PodClaims"}
            nodeSelector: &labels {type: object, additionalProperties: {type: string}}
            affinity: {type: object, description: Only the required terms of `nodeAffinity` are kept.}
            tolerations: {$ref: "#/components/schemas/PodTolerations"}
            runtimeClassName: *text
            priorityClassName: *text
            priority: *integer
            preemptionPolicy: {type: string, enum: [PreemptLowerPriority, Never]}
            volumes: {type: array, description: Only those that may take a slot are kept., items: {type: object}}
            restartPolicy: {type: string, enum: [Always, OnFailure, Never], default: Always}
            terminationGracePeriodSeconds: {type: integer, default: 30}
            schedulingGroup: {type: object, properties: {podGroupName: *text}}
        status: {$ref: "#/components/schemas/PodStatus"}
    Container:
      type: object
      required: [name]
      properties:
        name: *container
        restartPolicy: {type: string, description: "`Always` makes an init container a sidecar."}
        resources:
          type: object
          description: What is desired.
          properties:
            <<: *amounts
            claims: {type: array, items: {type: object, required: [name], properties: {name: *text, request: *text}}}
        resizePolicy:
          type: array
          items:
            type: object
            required: [resourceName, restartPolicy]
            properties:
              resourceName: {type: string, enum: [cpu, memory]}
              restartPolicy: {type: string, enum: [NotRequired, RestartContainer]}
    PodStatus:
      type: object
      description: In a body, only `/apply` reads it, for a pod that it adopts.
      properties:
        phase: {$ref: "#/components/schemas/PodPhase"}
        nominatedNodeName: {type: string, description: Only while a nomination stands.}
        qosClass: {type: string, enum: [Guaranteed, Burstable, BestEffort]}
        observedGeneration: {type: integer, description: The newest that its node has reported; 0 before that.}
        conditions: &conditions {type: array, items: {$ref: "#/components/schemas/Condition"}}
        initContainerStatuses: &statuses {type: array, items: {$ref: "#/components/schemas/ContainerStatus"}}
        containerStatuses: *statuses
        allocatedResources: &allocated {$ref: "#/components/schemas/Amounts", description: The requests that its node has been granted.}
        resources: &actual {$ref: "#/components/schemas/Resources", description: What its node has really set.}
        resourceClaimStatuses:
          type: array
          description: The claims that its templates have yielded.
          items: {type: object, properties: {name: *text, resourceClaimName: *text}}
        extendedResourceClaimStatus:
          type: object
          properties:
            resourceClaimName: *text
            requestMappings:
              type: array
              items: {type: object, properties: {containerName: *text, resourceName: *text, requestName: *text}}
        nodeAllocatableResourceClaimStatuses:
          type: array
          description: What its devices take of the node's own resources.
          items:
            type: object
            properties:
              resourceClaimName: *text
              containers: &names {type: array, items: {type: string}}
              resources: {$ref: "#/components/schemas/Amounts"}
        ledger: {$ref: "#/components/schemas/PodLedger"}
    ContainerStatus:
      type: object
      required: [name]
      properties:
        name: *container
        ready: &boolean {type: boolean}
        restartCount: *integer
        allocatedResources: *allocated
        resources: *actual
        allocatedResourcesStatus:
          type: array
          description: The health of its devices.
          items:
            type: object
            properties:
              name: {type: string, examples: ["claim:gpu"]}
              resources:
                type: array
                items:
                  type: object
                  properties:
                    resourceID: *text
                    health: {$ref: "#/components/schemas/DeviceHealth"}
                    message: *text
    PodLedger:
      type: object
      description: What only the ledger knows.
      readOnly: true
      required: [state, charged, containers]
      properties:
        state: {type: string, enum: [Waiting, Placed, Terminating, Finished]}
        basis: {type: string, enum: [adopted, observed], description: "Its node was imported or mirrored, and not decided here."}
        unjudged: {$ref: "#/components/schemas/Unjudged"}
        fitsOn: {$ref: "#/components/schemas/FitsOn"}
        fixed: {type: string, description: "What it is, if that cannot be resized."}
        hasDeadline: {type: boolean, const: true, description: "It has `activeDeadlineSeconds`, which quota scopes go by."}
        charged: {$ref: "#/components/schemas/Amounts", description: "What it takes of its node, with the growth that it waits for."}
        containers:
          type: array
          items:
            type: object
            required: [name, effectiveLimits, oomKills, restartCount, unexpectedRestarts]
            properties:
              <<: &vitals
                name: *container
                workingSet: {$ref: "#/components/schemas/Quantity"}
                cpuThrottledSeconds: {type: number}
                oomKills: *integer
                restartCount: *integer
              effectiveLimits: {$ref: "#/components/schemas/Amounts", description: Its own or the pod's.}
              unexpectedRestarts: {type: integer, description: Those that no resize asked for.}
        resize: {$ref: "#/components/schemas/PodResize"}
        cause: {type: string, description: Why it is stopping., enum: [Deleted, Drained, Fenced, DeviceLost, Preempted]}
        preemptedBy:
          type: object
          description: Named only if it is the same tenant's. The position is that of its nomination.
          properties: {uid: *text, name: *text, priority: *integer, position: *integer}
        nomination: {$ref: "#/components/schemas/Nomination"}
        volumes: {$ref: "#/components/schemas/PodVolumes"}
        detail: *text
        forced: &flag {type: boolean, const: true}
        refusal: {$ref: "#/components/schemas/Refusal", description: Why it does not fit now.}
        dryRun: &dryRun {type: boolean, const: true, description: Nothing was recorded.}
    PodResize:
      type: object
      properties:
        fits: {type: boolean, description: Whether its node has room now. Only in the answer to a resize.}
        restarts: {type: array, description: The containers that it restarts., items: {type: string}}
        stage: {type: string, description: Of a resize in progress., enum: [HeldBack, Applying, AwaitingReady]}
        until: &time {type: string, format: date-time}
        deferredUntil: *time
        previous: {$ref: "#/components/schemas/PodSizes", description: What a rollback restores.}
        proposal:
          type: object
          description: A resize that awaits approval. It is charged nothing.
          required: [containers, requester, why, position, since, until]
          properties:
            <<: *sizes
            requester: *text
            why: *text
            position: *integer
            since: *time
            opensAt: {type: string, format: date-time, description: When the next maintenance window lets it go ahead.}
            until: *time
        failure:
          type: object
          description: Why the last resize did not take effect.
          required: [reason, message, generation, at]
          properties:
            reason: {type: string, enum: [NoRoom, WorkingSet, TimedOut, Mismatch, NotApproved, NoLongerValid]}
            message: *text
            generation: *integer
            at: *time
            smaller: {$ref: "#/components/schemas/Amounts", description: The largest requests that its node has room for.}
            nodes: {type: array, description: Some nodes that have room for the target., items: {type: string}}
        blocked: {type: boolean, const: true, description: It takes no resize before a rollback or a clear.}
    PodRemoval:
      type: object
      required: [namespace, name, result]
      properties:
        <<: &pod
          namespace: {type: string, examples: [ml]}
          name: {type: string, examples: [web]}
        result: {type: string, enum: [deleted, terminating, absent]}
        uid: *text
        dryRun: *dryRun

    PodAssignment:
      type: object
      required: [namespace, name, uid, generation, action, containers]
      properties:
        <<: [*pod, *sizes]
        uid: *text
        generation: {type: integer, description: Send it back as `observedGeneration`.}
        action: {type: string, enum: [Run, Resize, Stop]}
        gracePeriodSeconds: *integer
        drain: {type: boolean, const: true, description: Take it out of service before the restart.}
        restart: *names
        claims: *names
        volumes: {$ref: "#/components/schemas/PodVolumes"}
    PodReport:
      type: object
      description: A Pod's `status`. What is left out stays as it was, and Kubernetes' other fields are dropped.
      properties:
        observedGeneration: {type: integer, minimum: 0, description: That of the assignment which this answers.}
        phase: {$ref: "#/components/schemas/PodPhase"}
        conditions: *conditions
        resources: *actual
        initContainerStatuses: &reported
          type: array
          maxItems: 128
          items:
            type: object
            required: [name]
            properties:
              <<: *vitals
              ready: *boolean
              resources: *actual
              lastState: {type: object, description: A `terminated.reason` of `OOMKilled` counts as an OOM kill.}
        containerStatuses: *reported
    PodStanding:
      type: object
      required: [namespace, name, known, result]
      properties:
        <<: *pod
        known: {type: boolean, description: False if there is no pod of this name and `uid`.}
        generation: *integer
        phase: {$ref: "#/components/schemas/PodPhase"}
        result: {type: string, enum: [recorded, unchanged]}
        dryRun: *dryRun

    RolloutOrder:
      type: object
      description: Has a `selector`, a `nodeSelector` or both. A container that a pod lacks is left out for it.
      required: [name]
      properties: &order
        name: {type: string, maxLength: 253, examples: [more-cpu]}
        selector: *labels
        nodeSelector: *labels
        containers: {$ref: "#/components/schemas/PodSizes/properties/containers"}
        resources: {$ref: "#/components/schemas/Resources"}
        canary: {type: integer, description: How many go first., minimum: 0, maximum: 1000, default: 1}
        batchSize: {type: integer, minimum: 1, maximum: 1000, default: 10}
        maxConcurrent: {type: integer, minimum: 1, maximum: 1000, default: 5}
        timeoutSeconds: {type: integer, description: For each pod to be resized and ready., minimum: 1, maximum: 86400, default: 300}
        settleSeconds: {type: integer, description: How long each batch is watched., minimum: 0, maximum: 86400, default: 30}
    Rollout:
      type: object
      required: [name, namespace, uid, resourceVersion, requester, createdAt, state, batch, counts]
      properties:
        <<: *order
        namespace: {type: string, examples: [ml]}
        uid: *text
        resourceVersion: *text
        requester: *text
        createdAt: *time
        state:
          type: string
          description: "`Failed` if a pod could not be restored."
          enum: [AwaitingApproval, Running, Paused, RollingBack, Succeeded, RolledBack, Aborted, Failed]
        message: *text
        batch: {type: integer, description: The one in hand. The canary's is 0.}
        approved: *flag
        wakeAt: {type: string, format: date-time, description: "The end of a batch's watch, or the next maintenance window."}
        counts: {type: object, description: Its pods by state., additionalProperties: {type: integer}}
        pods:
          type: array
          items:
            type: object
            required: [name, uid, batch, state]
            properties:
              name: *text
              uid: *text
              batch: *integer
              state: {type: string, enum: [Waiting, Resizing, Resized, Skipped, Failed, Restoring, Restored, Stuck]}
              message: *text
              until: *time

    RuntimeClass:
      type: object
      required: [apiVersion, kind, metadata, handler]
      properties:
        apiVersion: {type: string, const: node.k8s.io/v1}
        kind: {type: string, const: RuntimeClass}
        metadata: {$ref: "#/components/schemas/Metadata"}
        handler: *text
        overhead: {type: object, properties: {podFixed: {$ref: "#/components/schemas/Amounts"}}}
        scheduling:
          type: object
          properties:
            nodeSelector: *labels
            tolerations: {$ref: "#/components/schemas/PodTolerations"}
    PriorityClass:
      type: object
      required: [apiVersion, kind, metadata]
      properties:
        apiVersion: {type: string, const: scheduling.k8s.io/v1}
        kind: {type: string, const: PriorityClass}
        metadata: {$ref: "#/components/schemas/Metadata"}
        value: *integer
        globalDefault: *boolean
        preemptionPolicy: {type: string, enum: [PreemptLowerPriority, Never]}
    LimitRange:
      type: object
      required: [apiVersion, kind, metadata]
      properties:
        apiVersion: {type: string, const: v1}
        kind: {type: string, const: LimitRange}
        metadata: {$ref: "#/components/schemas/Metadata"}
        spec:
          type: object
          properties:
            limits:
              type: array
              maxItems: 16
              items:
                type: object
                required: [type]
                properties:
                  type: {type: string, description: "`Container` and `Pod` bind pods.", examples: [Container]}
                  min: {$ref: "#/components/schemas/Amounts"}
                  max: {$ref: "#/components/schemas/Amounts"}
                  default: {$ref: "#/components/schemas/Amounts"}
                  defaultRequest: {$ref: "#/components/schemas/Amounts"}
                  maxLimitRequestRatio: {$ref: "#/components/schemas/Amounts"}
    PodGroup:
      type: object
      required: [apiVersion, kind, metadata, spec]
      properties:
        apiVersion: {type: string, const: scheduling.k8s.io/v1alpha2}
        kind: {type: string, const: PodGroup}
        metadata: {$ref: "#/components/schemas/Metadata"}
        spec:
          type: object
          required: [schedulingPolicy]
          properties:
            schedulingPolicy:
              type: object
              description: Has either `basic` or `gang`.
              properties:
                basic: {type: object}
                gang: {type: object, required: [minCount], properties: {minCount: {type: integer, minimum: 1, maximum: 1024}}}
            resourceClaims: {$ref: "#/components/schemas/PodClaims"}
