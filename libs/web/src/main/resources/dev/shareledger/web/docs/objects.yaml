# Kubernetes objects, with the fields that the ledger keeps, in the version that it answers in.
components:
  schemas:
    List:
      type: object
      required: [kind, items]
      properties:
        apiVersion: {type: string, examples: [v1]}
        kind: {type: string, examples: [List]}
        items: {type: array, maxItems: 10000, items: {$ref: "#/components/schemas/InventoryObject"}}
    InventoryObject:
      oneOf:
      - $ref: "#/components/schemas/Namespace"
      - $ref: "#/components/schemas/Node"
      - $ref: "#/components/schemas/DeviceClass"
      - $ref: "#/components/schemas/ResourceSlice"
      - $ref: "#/components/schemas/DeviceTaintRule"
      - $ref: "#/components/schemas/ResourceQuota"
      - $ref: "#/components/schemas/ResourceClaimTemplate"
      - $ref: "#/components/schemas/ResourceClaim"
      - $ref: "#/components/schemas/Pod"
      - $ref: "#/components/schemas/PodGroup"
      - $ref: "#/components/schemas/PodDisruptionBudget"
      - $ref: "#/components/schemas/CSINode"
      - $ref: "#/components/schemas/CSIDriver"
      - $ref: "#/components/schemas/StorageClass"
      - $ref: "#/components/schemas/PersistentVolume"
      - $ref: "#/components/schemas/PersistentVolumeClaim"
      - $ref: "#/components/schemas/LimitRange"
      - $ref: "#/components/schemas/RuntimeClass"
      - $ref: "#/components/schemas/PriorityClass"
    Metadata:
      type: object
      properties:
        name: {type: string, maxLength: 253}
        generateName: {type: string, writeOnly: true, description: The start of a name for a claim or pod that has none.}
        namespace: {type: string, maxLength: 63, description: "Of a kind that has namespaces. It must agree with the path, if that has one."}
        uid: {type: string, maxLength: 128, description: Generated unless given.}
        resourceVersion:
          {type: string, readOnly: true, description: The position that last changed it., examples: ["5"]}
        creationTimestamp: {type: string, format: date-time, readOnly: true}
        generation: {type: integer, readOnly: true, description: Of a pod. It rises with each resize and with its deletion.}
        deletionTimestamp: {type: string, format: date-time, readOnly: true, description: The end of a stopping pod's grace period.}
        deletionGracePeriodSeconds: {type: integer, readOnly: true}
        labels: &labels
          {type: object, maxProperties: 1024, additionalProperties: {type: string}, examples: [{team: vision}]}
        annotations:
          type: object
          description: Only a DeviceClass's settings, under `shareledger.dev/`, are kept.
          additionalProperties: {type: string}
    Selectors:
      type: array
      maxItems: 32
      items:
        type: object
        required: [cel]
        properties:
          cel:
            type: object
            required: [expression]
            properties:
              expression:
                type: string
                description: At most 10 KiB of CEL.
                examples: ['device.driver == "gpu.example.com"']
    NodeSelector: {type: object, description: A Kubernetes NodeSelector with one term.}
    DeviceTaint:
      type: object
      required: [key, effect]
      properties:
        key: {type: string, examples: [example.com/repair]}
        value: {type: string}
        effect: {type: string, examples: [NoSchedule]}
        timeAdded: {type: string, format: date-time}
    Tolerations:
      type: array
      maxItems: 16
      items:
        type: object
        properties:
          key: {type: string}
          operator: {type: string, enum: [Equal, Exists], default: Equal}
          value: {type: string}
          effect: {type: string, examples: [NoSchedule]}
          tolerationSeconds: {type: integer}
    Opaque:
      type: object
      required: [driver, parameters]
      properties:
        driver: {type: string, examples: [gpu.example.com]}
        parameters: {type: object, description: At most 10 KiB. The ledger passes them on unread.}
    Counters:
      type: object
      maxProperties: 32
      examples: [{memory: {value: 40Gi}}]
      additionalProperties:
        type: object
        required: [value]
        properties:
          value: {$ref: "#/components/schemas/Quantity"}

    Namespace:
      type: object
      required: [apiVersion, kind, metadata]
      properties:
        apiVersion: {type: string, const: v1}
        kind: {type: string, const: Namespace}
        metadata: {$ref: "#/components/schemas/Metadata"}

    Node:
      type: object
      required: [apiVersion, kind, metadata]
      properties:
        apiVersion: {type: string, const: v1}
        kind: {type: string, const: Node}
        metadata: {$ref: "#/components/schemas/Metadata"}
        spec:
          type: object
          properties:
            unschedulable: {type: boolean}
            taints:
              type: array
              maxItems: 256
              items:
                type: object
                required: [key, effect]
                properties:
                  key: {type: string}
                  value: {type: string}
                  effect: {type: string, examples: [NoSchedule]}
        status:
          type: object
          properties:
            capacity: {$ref: "#/components/schemas/Amounts"}
            allocatable: {$ref: "#/components/schemas/Amounts"}
            ledger: {$ref: "#/components/schemas/NodeLedger"}

    DeviceClass:
      type: object
      required: [apiVersion, kind, metadata]
      properties:
        apiVersion: &draVersion
          type: string
          description: A body may also be in `v1beta2` or `v1beta1`, in that version's shape.
          const: resource.k8s.io/v1
        kind: {type: string, const: DeviceClass}
        metadata: {$ref: "#/components/schemas/Metadata"}
        spec:
          type: object
          properties:
            selectors: {$ref: "#/components/schemas/Selectors"}
            config:
              type: array
              maxItems: 32
              items:
                type: object
                properties:
                  opaque: {$ref: "#/components/schemas/Opaque"}
            extendedResourceName: {type: string}

    ResourceSlice:
      type: object
      required: [apiVersion, kind, metadata, spec]
      properties:
        apiVersion: *draVersion
        kind: {type: string, const: ResourceSlice}
        metadata: {$ref: "#/components/schemas/Metadata"}
        spec:
          type: object
          description: >-
            Has one of `nodeName`, `nodeSelector`, `allNodes` and `perDeviceNodeSelection`. The driver, the
            node and the pool's name cannot change.
          required: [driver, pool]
          properties:
            driver: {type: string, examples: [gpu.example.com]}
            <<: &reach
              nodeName: {type: string, examples: [node-a]}
              nodeSelector: {$ref: "#/components/schemas/NodeSelector"}
              allNodes: {type: boolean}
            perDeviceNodeSelection: {type: boolean}
            sharedCounters:
              type: array
              maxItems: 8
              items:
                type: object
                required: [name, counters]
                properties:
                  name: {type: string}
                  counters: {$ref: "#/components/schemas/Counters"}
            pool:
              type: object
              required: [name, resourceSliceCount]
              properties:
                name: {type: string, examples: [node-a]}
                generation: {type: integer, minimum: 0}
                resourceSliceCount: {type: integer, minimum: 1}
            devices: {type: array, maxItems: 128, items: {$ref: "#/components/schemas/Device"}}
    Device:
      type: object
      description: Has at most 32 attributes and capacities together.
      required: [name]
      properties:
        name: {type: string, examples: [gpu-0]}
        allowMultipleAllocations: {type: boolean}
        <<: *reach
        consumesCounters:
          type: array
          maxItems: 2
          items:
            type: object
            required: [counterSet, counters]
            properties:
              counterSet: {type: string}
              counters: {$ref: "#/components/schemas/Counters"}
        taints: {type: array, maxItems: 16, items: {$ref: "#/components/schemas/DeviceTaint"}}
        bindsToNode: {type: boolean}
        bindingConditions: &conditions {type: array, maxItems: 4, items: {type: string}}
        bindingFailureConditions: *conditions
        nodeAllocatableResourceMappings:
          type: object
          additionalProperties:
            type: object
            properties:
              capacityKey: {type: string}
              allocationMultiplier: {$ref: "#/components/schemas/Quantity"}
        attributes:
          type: object
          examples: [{uuid: {string: GPU-a0}}]
          additionalProperties:
            type: object
            minProperties: 1
            maxProperties: 1
            properties:
              int: {type: integer}
              bool: {type: boolean}
              string: {type: string, maxLength: 64}
              version: {type: string, maxLength: 64}
              ints: {type: array, items: {type: integer}}
              bools: {type: array, items: {type: boolean}}
              strings: {type: array, items: {type: string, maxLength: 64}}
              versions: {type: array, items: {type: string, maxLength: 64}}
        capacity:
          type: object
          examples: [{memory: {value: 80Gi}}]
          additionalProperties:
            type: object
            required: [value]
            properties:
              value: {$ref: "#/components/schemas/Quantity"}
              requestPolicy:
                type: object
                properties:
                  default: {$ref: "#/components/schemas/Quantity"}
                  validValues: {type: array, maxItems: 10, items: {$ref: "#/components/schemas/Quantity"}}
                  validRange:
                    type: object
                    required: [min]
                    properties:
                      min: {$ref: "#/components/schemas/Quantity"}
                      max: {$ref: "#/components/schemas/Quantity"}
                      step: {$ref: "#/components/schemas/Quantity"}

    DeviceTaintRule:
      type: object
      required: [apiVersion, kind, metadata, spec]
      properties:
        apiVersion:
          type: string
          description: A rule with `deviceClassName` or `selectors` is in `v1alpha3`, the only version that has them.
          enum: [resource.k8s.io/v1, resource.k8s.io/v1beta2, resource.k8s.io/v1alpha3]
        kind: {type: string, const: DeviceTaintRule}
        metadata: {$ref: "#/components/schemas/Metadata"}
        spec:
          type: object
          required: [taint]
          properties:
            deviceSelector:
              type: object
              description: An empty one selects every device, and an absent one none.
              properties:
                driver: {type: string}
                pool: {type: string}
                device: {type: string}
                deviceClassName: {type: string}
                selectors: {$ref: "#/components/schemas/Selectors"}
            taint: {$ref: "#/components/schemas/DeviceTaint"}
        status:
          type: object
          description: When one rule is read that evicts or previews. `EvictionInProgress` counts the claims.
          readOnly: true
          properties:
            conditions: {type: array, items: {$ref: "#/components/schemas/Condition"}}

    ResourceQuota:
      type: object
      required: [apiVersion, kind, metadata]
      properties:
        apiVersion: {type: string, const: v1}
        kind: {type: string, const: ResourceQuota}
        metadata: {$ref: "#/components/schemas/Metadata"}
        spec:
          type: object
          properties:
            hard: &limits
              type: object
              description: >-
                By `count/resourceclaims.resource.k8s.io`, `<class>.deviceclass.resource.k8s.io/devices` or
                `<class>.deviceclass.shareledger.dev/<capacity>`; for pods, by `pods`, `requests.<resource>` or `limits.<resource>`.
              maxProperties: 256
              additionalProperties: {$ref: "#/components/schemas/Quantity"}
            scopes:
              type: array
              description: With any scope, it counts only the pods that are in all of them, and no claim.
              items: {type: string, examples: [NotBestEffort]}
            scopeSelector:
              type: object
              properties:
                matchExpressions:
                  type: array
                  items:
                    type: object
                    required: [scopeName, operator]
                    properties:
                      scopeName: {type: string, examples: [PriorityClass]}
                      operator: {type: string, enum: [In, NotIn, Exists, DoesNotExist]}
                      values: {type: array, items: {type: string}}
        status:
          type: object
          readOnly: true
          properties:
            hard: *limits
            used: *limits

    ResourceClaimTemplate:
      type: object
      required: [apiVersion, kind, metadata, spec]
      properties:
        apiVersion: *draVersion
        kind: {type: string, const: ResourceClaimTemplate}
        metadata: {$ref: "#/components/schemas/Metadata"}
        spec:
          type: object
          description: It cannot change.
          properties:
            metadata:
              type: object
              properties:
                labels: *labels
            spec: {$ref: "#/components/schemas/ClaimSpec"}

    ResourceClaim:
      type: object
      required: [apiVersion, kind, metadata]
      properties:
        apiVersion: *draVersion
        kind: {type: string, const: ResourceClaim}
        metadata: {$ref: "#/components/schemas/Metadata"}
        spec: {$ref: "#/components/schemas/ClaimSpec"}
        status:
          type: object
          description: In a body, only `/apply` takes an `allocation`, and adopts it.
          properties:
            allocation: {$ref: "#/components/schemas/Allocation"}
            devices: {type: array, readOnly: true, items: {$ref: "#/components/schemas/DeviceStatus"}}
            reservedFor:
              type: array
              description: The pods and the group that use it. Only reads have this; answers to commands do not.
              readOnly: true
              items:
                type: object
                required: [resource, name, uid]
                properties:
                  apiGroup: {type: string, const: scheduling.k8s.io}
                  resource: {type: string, enum: [pods, podgroups]}
                  name: {type: string}
                  uid: {type: string}
            ledger: {$ref: "#/components/schemas/ClaimLedger"}
    ClaimSpec:
      type: object
      properties:
        devices:
          type: object
          properties:
            requests: {type: array, maxItems: 32, items: {$ref: "#/components/schemas/DeviceRequest"}}
            constraints:
              type: array
              maxItems: 32
              items:
                type: object
                description: Has either `matchAttribute` or `distinctAttribute`.
                properties:
                  requests: &requests {type: array, description: All of them if absent., items: {type: string}}
                  matchAttribute: {type: string}
                  distinctAttribute: {type: string}
            config:
              type: array
              maxItems: 32
              items:
                type: object
                properties:
                  requests: *requests
                  opaque: {$ref: "#/components/schemas/Opaque"}
    DeviceRequest:
      type: object
      description: Has either `exactly` or `firstAvailable`.
      required: [name]
      properties:
        name: {type: string, examples: [gpu]}
        exactly:
          type: object
          required: [deviceClassName]
          properties:
            <<: &wishes
              deviceClassName: {type: string, examples: [gpu]}
              selectors: {$ref: "#/components/schemas/Selectors"}
              allocationMode: {type: string, enum: [ExactCount, All], default: ExactCount}
              count: {type: integer, default: 1, description: A claim can get 32 devices in all.}
              tolerations: {$ref: "#/components/schemas/Tolerations"}
              capacity:
                type: object
                properties:
                  requests: {$ref: "#/components/schemas/Amounts"}
            adminAccess:
              type: boolean
              description: Needs the label `resource.kubernetes.io/admin-access=true` on the Namespace. It holds nothing.
        firstAvailable:
          type: array
          description: Choices, the best first.
          maxItems: 8
          items:
            type: object
            required: [name, deviceClassName]
            properties:
              name: {type: string}
              <<: *wishes
    Allocation:
      type: object
      required: [devices]
      properties:
        devices:
          type: object
          required: [results]
          properties:
            results:
              type: array
              items:
                type: object
                required: [request, driver, pool, device]
                properties:
                  request: &request {type: string, description: "`<request>/<choice>` for a choice.", examples: [gpu]}
                  <<: &device
                    driver: {type: string, examples: [gpu.example.com]}
                    pool: {type: string, examples: [node-a]}
                    device: {type: string, examples: [gpu-0]}
                  adminAccess: {type: boolean}
                  tolerations: {$ref: "#/components/schemas/Tolerations"}
                  bindingConditions: *conditions
                  bindingFailureConditions: *conditions
                  shareID: {type: string, description: On a shareable device.}
                  consumedCapacity: {$ref: "#/components/schemas/Amounts"}
            config: {$ref: "#/components/schemas/AllocatedConfig"}
        nodeSelector: {$ref: "#/components/schemas/NodeSelector", description: Absent if every node can use the claim.}
        allocationTimestamp: {type: string, format: date-time}
    AllocatedConfig:
      type: array
      items:
        type: object
        required: [source]
        properties:
          source: {type: string, enum: [FromClass, FromClaim]}
          requests: *requests
          opaque: {$ref: "#/components/schemas/Opaque"}
    ClaimShares:
      type: array
      description: One for each result, shared or exclusive, in the same order.
      items:
        type: object
        required: [id, state, request, driver, pool, device, requested, granted, policyVersion, enforcement, generation]
        properties:
          id: {type: string}
          state: {$ref: "#/components/schemas/ShareState"}
          request: *request
          <<: *device
          requested: {$ref: "#/components/schemas/Amounts"}
          granted: {$ref: "#/components/schemas/Amounts"}
          policyVersion: {type: integer, description: "The slice's version at the grant or resize; -1 if it was adopted without one."}
          enforcement: {type: string, description: What its class said of its driver at the grant., enum: [advisory, enforced]}
          generation: {type: integer, description: "Rises whenever the driver is asked to set something else, or to try again."}
          limits: {$ref: "#/components/schemas/Amounts", description: What the driver says that it has set.}
          resize:
            type: object
            description: The size that waits for the driver.
            required: [requested, granted, until]
            properties:
              requested: {$ref: "#/components/schemas/Amounts"}
              granted: {$ref: "#/components/schemas/Amounts"}
              until: {type: string, format: date-time}
          charged: {$ref: "#/components/schemas/Amounts", description: "The larger of two sizes, until the driver confirms one."}
          freed: {type: boolean, const: true, description: It is charged no more.}
          message: {type: string, description: Why it or its resize failed.}
          retryAt: {type: string, format: date-time}
          flags:
            type: array
            description: Each is a finding.
            items: {type: string, enum: [Drift, Leak, NeverEnforced, NeverUsed, ResizeUnconfirmed]}
          health: {$ref: "#/components/schemas/DeviceHealth"}
          healthMessage: {type: string}
    ClaimLedger:
      type: object
      description: What only the ledger knows.
      readOnly: true
      required: [state, shares]
      properties:
        state:
          type: string
          description: >-
            A `Waiting` claim is in the queue. A `Pending` one was applied, and has not been asked for yet. A `Releasing`
            one has ended and waits for its driver. A `Failed` one ended against its owner's will, and is kept for a day.
          enum: [Allocated, Waiting, Pending, Releasing, Failed]
        ready: {type: boolean, description: Whether every share is enforced and has met its binding conditions.}
        basis: {type: string, enum: [adopted, observed], description: "The allocation was imported or mirrored, and not decided here."}
        unjudged: {$ref: "#/components/schemas/Unjudged"}
        fitsOn: {$ref: "#/components/schemas/FitsOn"}
        node: {type: string, description: Where it was placed. Absent if it asks for no device., examples: [node-a]}
        shares: {$ref: "#/components/schemas/ClaimShares"}
        requeues: {type: integer, description: How often it has lost its devices and gone back to the queue.}
        ttlSeconds: {type: integer}
        expiresAt: {type: string, format: date-time, description: "The end of its time to live or, in the queue, of its wait."}
        eviction: {$ref: "#/components/schemas/Eviction"}
        migration:
          type: object
          description: The allocation that takes this one's place once it is enforced.
          required: [until, shares]
          properties:
            until: {type: string, format: date-time}
            node: {type: string}
            shares: {$ref: "#/components/schemas/ClaimShares"}
        cause:
          type: string
          description: Why it ended.
          enum: [Deleted, Expired, Migrated, MigrationAborted, Failed, BindingFailed, Evicted, Drained, NeverEnforced,
                 NeverUsed, Removed, Fenced, SelfStopped, Forced, Unreserved]
        detail: {type: string}
        endedAt: {type: string, format: date-time}
        priority: {type: integer, description: This and the fields down to `refusal` are a waiting claim's.}
        since: {type: string, format: date-time}
        pinnedNode: {type: string}
        earmark:
          type: object
          description: Room that is kept for it as it comes free. It is no grant, and is charged to nobody.
          required: [node, until, devices]
          properties:
            node: {type: string}
            until: {type: string, format: date-time, description: When another node is tried.}
            devices:
              type: array
              items:
                type: object
                required: [driver, pool, device, shared, amounts]
                properties:
                  <<: *device
                  shared: {type: boolean}
                  amounts: {$ref: "#/components/schemas/Amounts"}
        ahead: {type: integer, description: "How many claims, of any tenant, are before it in the queue."}
        refusal: {$ref: "#/components/schemas/Refusal", description: Why it does not fit now.}
        dryRun: {type: boolean, const: true, description: Nothing was recorded; the ids are not kept.}
