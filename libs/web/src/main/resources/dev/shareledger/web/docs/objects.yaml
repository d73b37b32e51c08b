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
    Metadata:
      type: object
      properties:
        name: {type: string, maxLength: 253}
        generateName: {type: string, writeOnly: true, description: The start of a name for a claim that has none.}
        namespace: {type: string, maxLength: 63, description: Of a claim. It must agree with the path.}
        uid: {type: string, maxLength: 128, description: Generated unless given.}
        resourceVersion:
          {type: string, readOnly: true, description: The position that last changed it., examples: ["5"]}
        creationTimestamp: {type: string, format: date-time, readOnly: true}
        labels: {type: object, maxProperties: 1024, additionalProperties: {type: string}, examples: [{team: vision}]}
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
          description: The driver, the node and the pool's name cannot change.
          required: [driver, nodeName, pool]
          properties:
            driver: {type: string, examples: [gpu.example.com]}
            nodeName: {type: string, examples: [node-a]}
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

    ResourceClaim:
      type: object
      required: [apiVersion, kind, metadata]
      properties:
        apiVersion: *draVersion
        kind: {type: string, const: ResourceClaim}
        metadata: {$ref: "#/components/schemas/Metadata"}
        spec:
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
                      requests: {type: array, description: All of them if absent., items: {type: string}}
                      matchAttribute: {type: string}
                      distinctAttribute: {type: string}
        status:
          type: object
          readOnly: true
          required: [allocation, ledger]
          properties:
            allocation: {$ref: "#/components/schemas/Allocation"}
            ledger: {$ref: "#/components/schemas/ClaimLedger"}
    DeviceRequest:
      type: object
      required: [name, exactly]
      properties:
        name: {type: string, examples: [gpu]}
        exactly:
          type: object
          required: [deviceClassName]
          properties:
            deviceClassName: {type: string, examples: [gpu]}
            selectors: {$ref: "#/components/schemas/Selectors"}
            allocationMode: {type: string, enum: [ExactCount]}
            count: {type: integer, default: 1, description: A claim can get 32 devices in all.}
            capacity:
              type: object
              properties:
                requests: {$ref: "#/components/schemas/Amounts"}
    Allocation:
      type: object
      required: [devices, allocationTimestamp]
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
                  <<: &device
                    request: {type: string, examples: [gpu]}
                    driver: {type: string, examples: [gpu.example.com]}
                    pool: {type: string, examples: [node-a]}
                    device: {type: string, examples: [gpu-0]}
                  shareID: {type: string, description: On a shareable device.}
                  consumedCapacity: {$ref: "#/components/schemas/Amounts"}
        nodeSelector: {type: object, description: A Kubernetes NodeSelector that names the node.}
        allocationTimestamp: {type: string, format: date-time}
    ClaimLedger:
      type: object
      description: What only the ledger knows.
      required: [shares]
      properties:
        node: {type: string, description: Absent if the claim asks for no device., examples: [node-a]}
        shares:
          type: array
          description: One for each result, shared or exclusive, in the same order.
          items:
            type: object
            required: [id, state, request, driver, pool, device, requested, granted, policyVersion]
            properties:
              id: {type: string}
              state: {type: string, enum: [Allocated]}
              <<: *device
              requested: {$ref: "#/components/schemas/Amounts"}
              granted: {$ref: "#/components/schemas/Amounts"}
              policyVersion: {type: integer, description: The slice's version at the grant.}
        dryRun: {type: boolean, const: true, description: Nothing was allocated; the ids are not kept.}
