openapi: 3.1.0
info:
  title: Equilibrist
  version: 0.1.0
  description: Equilibria, regret and welfare of simulation-based games, with
    guaranteed bounds from few queries
  license:
    name: MIT
    identifier: MIT
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
  schemas:
    Answer:
      type: object
      properties:
        goal:
          type: string
        gameId:
          type: string
        jobId:
          type: string
        jobStatus:
          type: string
          enum:
            - queued
            - running
            - succeeded
            - exhausted
            - cancelled
            - failed
          description: Unless it is `succeeded`, this is only the best answer so far.
        achievedEpsilon:
          type:
            - number
            - "null"
        delta:
          type: number
        asymptotic:
          type: boolean
        note:
          description: Why the answer is not final, if it is not.
          type: string
        items:
          description: For `pure-equilibria` and `utilities`.
          type: array
          items:
            type: object
            properties:
              profile:
                type: array
                items:
                  type: string
                description: A strategy name per seat.
            required:
              - profile
            additionalProperties: {}
        profile:
          description: For `welfare`.
          type: array
          items:
            type: string
        mix:
          description: For `equilibrium` and `regret`; for `maximin`, that player's object.
          anyOf:
            - type: array
              items:
                type: object
                propertyNames:
                  type: string
                additionalProperties:
                  type: number
                  minimum: 0
              description: An object per player, from strategy name to probability. A missing
                name means 0.
            - type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                minimum: 0
        distribution:
          type: array
          items:
            type: object
            properties:
              profile:
                type: array
                items:
                  type: string
                description: A strategy name per seat.
              probability:
                type: number
            required:
              - profile
              - probability
            additionalProperties: false
        regret:
          $ref: "#/components/schemas/Interval"
        value:
          $ref: "#/components/schemas/Interval"
        utilities:
          type: array
          items:
            $ref: "#/components/schemas/Interval"
        metrics:
          description: The game's metrics, by name.
          type: object
          propertyNames:
            type: string
          additionalProperties:
            $ref: "#/components/schemas/Interval"
      required:
        - goal
        - gameId
        - jobId
        - jobStatus
        - achievedEpsilon
        - delta
        - asymptotic
      additionalProperties: {}
    Forecast:
      type: object
      properties:
        profiles:
          type:
            - number
            - "null"
        indices:
          type:
            - number
            - "null"
        minQueries:
          type: number
        maxQueries:
          description: null where no number of queries is sure to be enough.
          type:
            - number
            - "null"
        expectedQueries:
          description: A close guess, from the variances of the job that is continued.
          type: number
      required:
        - profiles
        - indices
        - minQueries
        - maxQueries
      additionalProperties: false
    Game:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        createdAt:
          type: string
        kind:
          type: string
          enum:
            - simulated
            - known
            - observed
        players:
          minItems: 1
          maxItems: 1000
          type: array
          items:
            type: object
            properties:
              name:
                type: string
                minLength: 1
                maxLength: 500
              count:
                default: 1
                description: The number of interchangeable seats that it fills.
                type: integer
                minimum: 1
                maximum: 10000
              strategies:
                minItems: 1
                maxItems: 10000
                type: array
                items:
                  type: string
                  minLength: 1
                  maxLength: 500
            required:
              - name
              - count
              - strategies
            additionalProperties: false
        range:
          type: array
          prefixItems:
            - type: number
              minimum: -1e+100
              maximum: 1e+100
            - type: number
              minimum: -1e+100
              maximum: 1e+100
          items: false
          minItems: 2
          maxItems: 2
          description: "`[low, high]`: no single value lies outside it."
        metrics:
          maxItems: 100
          type: array
          items:
            type: object
            properties:
              name:
                type: string
                minLength: 1
                maxLength: 500
              range:
                type: array
                prefixItems:
                  - type: number
                    minimum: -1e+100
                    maximum: 1e+100
                  - type: number
                    minimum: -1e+100
                    maximum: 1e+100
                items: false
                minItems: 2
                maxItems: 2
                description: "`[low, high]`: no single value lies outside it."
            required:
              - name
            additionalProperties: false
          description: Outcomes that are nobody's utility, such as revenue.
        simulator:
          description: As it was posted, with secrets hidden.
          type: object
          propertyNames:
            type: string
          additionalProperties: {}
        payoffs:
          description: For one known game of at most 100,000 indices.
          type: array
          items: {}
        extends:
          type: string
        observed:
          type: object
          properties:
            delta:
              type: number
            bound:
              type: string
            observations:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
          required:
            - delta
            - bound
            - observations
          additionalProperties: false
        profiles:
          type:
            - number
            - "null"
        indices:
          type:
            - number
            - "null"
      required:
        - id
        - name
        - createdAt
        - kind
        - players
        - metrics
        - profiles
        - indices
      additionalProperties: false
    Goal:
      oneOf:
        - type: object
          properties:
            type:
              type: string
              const: utilities
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
          required:
            - type
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: pure-equilibria
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
          required:
            - type
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: equilibrium
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
          required:
            - type
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: regret
            mix:
              type: array
              items:
                type: object
                propertyNames:
                  type: string
                additionalProperties:
                  type: number
                  minimum: 0
              description: An object per player, from strategy name to probability. A missing
                name means 0.
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
          required:
            - type
            - mix
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: welfare
            kind:
              default: power
              description: A weighted power mean, or Gini welfare.
              type: string
              enum:
                - power
                - gini
            rho:
              default: 1
              description: "The power: 1 is the mean, 0 the geometric mean, `-inf` the
                worst-off seat and `inf` the best-off."
              anyOf:
                - type: string
                  enum:
                    - inf
                    - -inf
            weights:
              description: "They sum to 1 and go by seat (`gini`: by rank, worst-off first).
                Equal by default."
              type: array
              items:
                type: number
            extreme:
              default: max
              type: string
              enum:
                - max
                - min
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
          required:
            - type
            - kind
            - rho
            - extreme
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: maximin
            player:
              type: string
              description: A player's name.
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
          required:
            - type
            - player
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: correlated
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
          required:
            - type
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: coarse-correlated
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
          required:
            - type
          additionalProperties: false
      description: What must be known when the job ends.
    GoalInput:
      oneOf:
        - type: object
          properties:
            type:
              type: string
              const: utilities
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
          required:
            - type
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: pure-equilibria
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
          required:
            - type
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: equilibrium
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
          required:
            - type
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: regret
            mix:
              type: array
              items:
                type: object
                propertyNames:
                  type: string
                additionalProperties:
                  type: number
                  minimum: 0
              description: An object per player, from strategy name to probability. A missing
                name means 0.
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
          required:
            - type
            - mix
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: welfare
            kind:
              default: power
              description: A weighted power mean, or Gini welfare.
              type: string
              enum:
                - power
                - gini
            rho:
              description: "The power: 1 is the mean, 0 the geometric mean, `-inf` the
                worst-off seat and `inf` the best-off."
              anyOf:
                - type: string
                  enum:
                    - inf
                    - -inf
            weights:
              description: "They sum to 1 and go by seat (`gini`: by rank, worst-off first).
                Equal by default."
              type: array
              items:
                type: number
            extreme:
              default: max
              type: string
              enum:
                - max
                - min
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
          required:
            - type
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: maximin
            player:
              type: string
              description: A player's name.
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
          required:
            - type
            - player
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: correlated
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
          required:
            - type
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: coarse-correlated
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
          required:
            - type
          additionalProperties: false
      description: What must be known when the job ends.
    Interval:
      type: object
      properties:
        estimate:
          type:
            - number
            - "null"
        lower:
          type:
            - number
            - "null"
        upper:
          type:
            - number
            - "null"
      required:
        - estimate
        - lower
        - upper
      additionalProperties: false
      description: A number with its bounds. null means unsampled or unbounded.
    IntervalInput:
      type: object
      properties:
        estimate:
          type:
            - number
            - "null"
        lower:
          type:
            - number
            - "null"
        upper:
          type:
            - number
            - "null"
      required:
        - estimate
        - lower
        - upper
      description: A number with its bounds. null means unsampled or unbounded.
    Job:
      type: object
      properties:
        id:
          type: string
        gameId:
          type: string
        name:
          type: string
          maxLength: 500
        epsilon:
          description: The tolerance. Optional with `maxQueries` or `samples`.
          type: number
          minimum: 1e-100
        delta:
          default: 0.05
          description: The chance that any bound of this job fails.
          type: number
          minimum: 1e-100
          exclusiveMaximum: 1
        seed:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        algorithm:
          default: psp
          type: string
          enum:
            - psp
            - global
            - no-regret
        bound:
          default: betting
          type: string
          enum:
            - betting
            - bennett
            - hoeffding
            - normal
        beta:
          default: 1.1
          description: The ratio of the schedule of `bennett` and `hoeffding`.
          type: number
          minimum: 1.01
          maximum: 100
        samples:
          description: "With `global`: the samples that every profile gets."
          type: integer
          minimum: 1
          maximum: 2147483647
        goal:
          default:
            type: utilities
          $ref: "#/components/schemas/Goal"
        maxQueries:
          description: A budget of new queries that is never exceeded.
          type: integer
          minimum: 1
          maximum: 9007199254740991
        continueFrom:
          description: An ended job whose seed and samples this one takes over.
          type: string
        keepSamples:
          default: false
          description: Also store every sample.
          type: boolean
        learner:
          type: string
          enum:
            - regret-matching
            - regret-matching-plus
            - hedge
            - optimistic-hedge
            - internal-regret-matching
            - internal-regret-matching-plus
            - regret-testing
            - k-uniform
          description: How the players learn. Each goal has a default.
        tableFrom:
          description: Learn on the table that this job estimated, with no simulator.
          type: string
        status:
          type: string
          enum:
            - queued
            - running
            - succeeded
            - exhausted
            - cancelled
            - failed
        queries:
          type: number
        conditions:
          type: number
        achievedEpsilon:
          description: The least ε for which the goal's promise holds now.
          type:
            - number
            - "null"
        progress:
          type: object
          properties:
            fraction:
              type: number
              description: A guess at the share of the queries that is done.
            rounds:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            activeProfiles:
              type: number
            remainingQueries:
              type:
                - number
                - "null"
            queriesPerSecond:
              type: number
            elapsedSeconds:
              type: number
            etaSeconds:
              description: A guess at the time left.
              type:
                - number
                - "null"
          required:
            - fraction
            - rounds
            - activeProfiles
            - remainingQueries
            - queriesPerSecond
            - elapsedSeconds
            - etaSeconds
          additionalProperties: false
        asymptotic:
          type: boolean
          description: True when the bounds hold only in the limit of many samples.
        repeatable:
          type: boolean
          description: False when the simulator takes no seeds.
        notice:
          description: What a running job is waiting for.
          type: string
        warnings:
          type: array
          items:
            type: string
        error:
          $ref: "#/components/schemas/Problem"
        createdAt:
          type: string
        endedAt:
          type: string
      required:
        - id
        - gameId
        - delta
        - seed
        - algorithm
        - bound
        - beta
        - goal
        - keepSamples
        - status
        - queries
        - conditions
        - achievedEpsilon
        - progress
        - asymptotic
        - repeatable
        - warnings
        - createdAt
      additionalProperties: false
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        code:
          type: string
          enum:
            - invalid
            - unauthorized
            - forbidden
            - not-found
            - conflict
            - too-large
            - unsupported-type
            - impossible
            - internal
            - simulator-failed
            - unavailable
            - timeout
            - storage-full
            - refuted
        detail:
          type: string
      required:
        - type
        - title
        - status
        - code
        - detail
      additionalProperties: false
      description: An error (RFC 9457). `detail` names the field, the cause and the fix.
    ProblemInput:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        code:
          type: string
          enum:
            - invalid
            - unauthorized
            - forbidden
            - not-found
            - conflict
            - too-large
            - unsupported-type
            - impossible
            - internal
            - simulator-failed
            - unavailable
            - timeout
            - storage-full
            - refuted
        detail:
          type: string
      required:
        - type
        - title
        - status
        - code
        - detail
      description: An error (RFC 9457). `detail` names the field, the cause and the fix.
    Round:
      type: object
      properties:
        round:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        queries:
          type: number
          description: The job's queries up to the end of this round.
        conditions:
          type: number
          description: "The distinct seeds used so far: the samples of the most sampled
            profile."
        activeProfiles:
          type: number
          description: The profiles that this round sampled.
        achievedEpsilon:
          type:
            - number
            - "null"
        seconds:
          type: number
        curves:
          description: Further curves by name, such as learners' regrets.
          type: object
          propertyNames:
            type: string
          additionalProperties:
            type: number
      required:
        - round
        - queries
        - conditions
        - activeProfiles
        - achievedEpsilon
        - seconds
      additionalProperties: false
    SimulatorInput:
      oneOf:
        - type: object
          properties:
            type:
              type: string
              const: http
            url:
              type: string
              maxLength: 8192
              format: uri
              description: Its user name, password and query values are never returned or
                logged.
            headers:
              description: Sent with every request. The values are never returned or logged.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: string
                pattern: ^[\t\x20-\x7e]*$
            params:
              description: Sent to the simulator with every batch.
              type: object
              propertyNames:
                type: string
              additionalProperties: {}
            concurrency:
              description: The most requests at once, over all jobs.
              type: integer
              minimum: 1
              maximum: 1024
            maxBatch:
              description: The most queries in one request; 10,000 by default over HTTP.
              type: integer
              minimum: 1
              maximum: 1000000
            timeoutMs:
              description: How long a request may take before it is retried. By default it
                follows the measured speed.
              type: integer
              minimum: 1
              maximum: 86400000
            retryMs:
              description: "How long a batch is retried before the job fails: by default 10
                minutes, or 1 after time-outs and 500."
              type: integer
              minimum: 0
              maximum: 86400000
          required:
            - type
            - url
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: local
            name:
              type: string
              pattern: ^\w[\w.-]{0,99}$
            params:
              description: Sent to the simulator with every batch.
              type: object
              propertyNames:
                type: string
              additionalProperties: {}
          required:
            - type
            - name
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: builtin
            name:
              type: string
              minLength: 1
              maxLength: 500
            params:
              description: Sent to the simulator with every batch.
              type: object
              propertyNames:
                type: string
              additionalProperties: {}
          required:
            - type
            - name
          additionalProperties: false
    SimulatorListing:
      type: object
      properties:
        type:
          type: string
          enum:
            - builtin
            - local
        name:
          type: string
        description:
          type: string
        params:
          description: A builtin's parameters, with their defaults.
          type: object
          propertyNames:
            type: string
          additionalProperties: {}
        schema:
          description: The JSON Schema of a builtin's parameters.
          type: object
          propertyNames:
            type: string
          additionalProperties: {}
        protocol:
          description: "How a local one is run: module, lines, quiesce or egtaonline."
          type: string
      required:
        - type
        - name
      additionalProperties: false
paths:
  /health:
    get:
      summary: Whether the service takes requests
      tags:
        - service
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  status:
                    type: string
                    enum:
                      - ok
                required:
                  - status
                additionalProperties: false
  /metrics:
    get:
      summary: Metrics for Prometheus
      tags:
        - service
      responses:
        "200":
          description: Default Response
          content:
            text/plain:
              schema:
                type: string
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/games:
    post:
      summary: Create a game
      tags: &a1
        - games
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name:
                  type: string
                  maxLength: 500
                players:
                  description: Required, except with a builtin simulator, which supplies them.
                  minItems: 1
                  maxItems: 1000
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        minLength: 1
                        maxLength: 500
                      count:
                        default: 1
                        description: The number of interchangeable seats that it fills.
                        type: integer
                        minimum: 1
                        maximum: 10000
                      strategies:
                        minItems: 1
                        maxItems: 10000
                        type: array
                        items:
                          type: string
                          minLength: 1
                          maxLength: 500
                    required:
                      - name
                      - strategies
                    additionalProperties: false
                range:
                  type: array
                  prefixItems:
                    - type: number
                      minimum: -1e+100
                      maximum: 1e+100
                    - type: number
                      minimum: -1e+100
                      maximum: 1e+100
                  items: false
                  minItems: 2
                  maxItems: 2
                  description: "`[low, high]`: no single value lies outside it."
                metrics:
                  maxItems: 100
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        minLength: 1
                        maxLength: 500
                      range:
                        type: array
                        prefixItems:
                          - type: number
                            minimum: -1e+100
                            maximum: 1e+100
                          - type: number
                            minimum: -1e+100
                            maximum: 1e+100
                        items: false
                        minItems: 2
                        maxItems: 2
                        description: "`[low, high]`: no single value lies outside it."
                    required:
                      - name
                    additionalProperties: false
                  description: Outcomes that are nobody's utility, such as revenue.
                simulator:
                  $ref: "#/components/schemas/SimulatorInput"
                payoffs:
                  description: "A known game: `payoffs[i][j]…[k]` is the array of all players'
                    utilities."
                  type: array
                  items: {}
                extends:
                  description: The id of a game to which `players` adds strategies.
                  type: string
              additionalProperties: false
      responses:
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Game"
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      summary: List the games, oldest first
      tags: *a1
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Game"
                  next:
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/games/{id}:
    get:
      summary: Read a game
      tags: *a1
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Game"
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      summary: Delete a game and its jobs
      tags: *a1
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "204":
          description: Default Response
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/games/import:
    post:
      summary: Create a game from a file
      tags: &a2
        - files
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
              description: The file, with any content type.
        description: The file, with any content type.
      parameters:
        - schema:
            type: string
            enum:
              - nfg
              - csv
              - gameanalysis
          in: query
          name: format
          required: true
        - schema:
            type: string
            minLength: 1
            maxLength: 500
          in: query
          name: name
          required: false
        - schema:
            anyOf:
              - type: array
                items:
                  type: number
          in: query
          name: range
          required: false
          description: "`LO,HI`: no single utility can lie outside it."
        - schema:
            type: string
            enum:
              - betting
              - normal
          in: query
          name: bound
          required: false
          description: "`normal` needs no range, and is asymptotic."
        - schema:
            type: number
            minimum: 1e-100
            exclusiveMaximum: 1
          in: query
          name: delta
          required: false
          description: "The chance that any bound fails: 0.05 by default."
        - schema:
            anyOf:
              - type: string
              - type: array
                items:
                  type: string
          in: query
          name: metrics
          required: false
          description: "CSV: the columns of metrics with their ranges, as
            `price:0,20;share:0,1`."
        - schema:
            type: boolean
          in: query
          name: exact
          required: false
          description: The file holds the true payoffs of every profile, and gives a known
            game.
        - schema:
            anyOf:
              - type: string
              - type: array
                items:
                  type: string
          in: query
          name: strategies
          required: false
          description: "CSV: `row:dare,yield` lists a player's strategies, with those that
            have no rows yet."
        - schema:
            anyOf:
              - type: string
              - type: array
                items:
                  type: string
          in: query
          name: seats
          required: false
          description: "CSV: `deck:first,second` makes those columns the seats of one
            player. Separate players by `;`."
        - schema:
            anyOf:
              - type: string
              - type: array
                items:
                  type: string
          in: query
          name: ignore
          required: false
          description: "CSV: columns that are not seats, separated by commas."
        - schema:
            type: string
            enum:
              - point
              - comma
          in: query
          name: decimal
          required: false
          description: "CSV: the decimal mark, if numbers have thousands marks."
        - schema:
            type: string
            enum:
              - ignore
              - keep
          in: query
          name: letterCase
          required: false
          description: "CSV: whether strategies that differ only in letter case are one
            (`ignore`) or two (`keep`)."
      responses:
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Game"
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/games/{id}/observations:
    post:
      summary: Add samples to a game that was imported from samples
      tags: *a2
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
              description: The file, with any content type.
        description: The file, with any content type.
      parameters:
        - schema:
            default: csv
            type: string
            enum:
              - csv
              - gameanalysis
          in: query
          name: format
          required: false
        - schema:
            anyOf:
              - type: array
                items:
                  type: number
          in: query
          name: range
          required: false
          description: "`LO,HI`: no single utility can lie outside it."
        - schema:
            type: string
            enum:
              - betting
              - normal
          in: query
          name: bound
          required: false
          description: "`normal` needs no range, and is asymptotic."
        - schema:
            type: number
            minimum: 1e-100
            exclusiveMaximum: 1
          in: query
          name: delta
          required: false
          description: "The chance that any bound fails: 0.05 by default."
        - schema:
            anyOf:
              - type: string
              - type: array
                items:
                  type: string
          in: query
          name: metrics
          required: false
          description: "CSV: the columns of metrics with their ranges, as
            `price:0,20;share:0,1`."
        - schema:
            anyOf:
              - type: string
              - type: array
                items:
                  type: string
          in: query
          name: seats
          required: false
          description: "CSV: `deck:first,second` makes those columns the seats of one
            player. Separate players by `;`."
        - schema:
            anyOf:
              - type: string
              - type: array
                items:
                  type: string
          in: query
          name: ignore
          required: false
          description: "CSV: columns that are not seats, separated by commas."
        - schema:
            type: string
            enum:
              - point
              - comma
          in: query
          name: decimal
          required: false
          description: "CSV: the decimal mark, if numbers have thousands marks."
        - schema:
            type: string
            enum:
              - ignore
              - keep
          in: query
          name: letterCase
          required: false
          description: "CSV: whether strategies that differ only in letter case are one
            (`ignore`) or two (`keep`)."
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Game"
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/games/{id}/export:
    get:
      summary: Write a game's payoffs or estimates as a file
      tags: *a2
      parameters:
        - schema:
            type: string
            enum:
              - nfg
              - gameanalysis
          in: query
          name: format
          required: true
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            text/plain:
              schema:
                type: string
            application/json:
              schema:
                type: object
                properties: {}
                additionalProperties: {}
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/simulators:
    get:
      summary: List the builtin simulators with their parameters, then the local ones
      tags:
        - games
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/SimulatorListing"
                  next:
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs:
    post:
      summary: Start a job, or forecast its cost
      tags: &a3
        - jobs
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                name:
                  type: string
                  maxLength: 500
                epsilon:
                  description: The tolerance. Optional with `maxQueries` or `samples`.
                  type: number
                  minimum: 1e-100
                delta:
                  default: 0.05
                  description: The chance that any bound of this job fails.
                  type: number
                  minimum: 1e-100
                  exclusiveMaximum: 1
                seed:
                  description: Random by default. The same game, settings and seed give the same
                    result.
                  type: integer
                  minimum: 0
                  maximum: 9007199254740991
                algorithm:
                  default: psp
                  type: string
                  enum:
                    - psp
                    - global
                    - no-regret
                bound:
                  default: betting
                  type: string
                  enum:
                    - betting
                    - bennett
                    - hoeffding
                    - normal
                beta:
                  default: 1.1
                  description: The ratio of the schedule of `bennett` and `hoeffding`.
                  type: number
                  minimum: 1.01
                  maximum: 100
                samples:
                  description: "With `global`: the samples that every profile gets."
                  type: integer
                  minimum: 1
                  maximum: 2147483647
                goal:
                  $ref: "#/components/schemas/GoalInput"
                maxQueries:
                  description: A budget of new queries that is never exceeded.
                  type: integer
                  minimum: 1
                  maximum: 9007199254740991
                continueFrom:
                  description: An ended job whose seed and samples this one takes over.
                  type: string
                keepSamples:
                  default: false
                  description: Also store every sample.
                  type: boolean
                learner:
                  type: string
                  enum:
                    - regret-matching
                    - regret-matching-plus
                    - hedge
                    - optimistic-hedge
                    - internal-regret-matching
                    - internal-regret-matching-plus
                    - regret-testing
                    - k-uniform
                  description: How the players learn. Each goal has a default.
                tableFrom:
                  description: Learn on the table that this job estimated, with no simulator.
                  type: string
                gameId:
                  type: string
              required:
                - gameId
              additionalProperties: false
      parameters:
        - schema:
            type: boolean
          in: query
          name: dryRun
          required: false
          description: Start nothing, and return a forecast.
        - schema:
            type: number
            minimum: 0
            maximum: 60
          in: query
          name: wait
          required: false
          description: Hold the reply for up to this many seconds, until the job ends.
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Forecast"
        "202":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      summary: List the jobs, oldest first
      tags: *a3
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: string
          in: query
          name: gameId
          required: false
        - schema:
            type: string
            enum:
              - queued
              - running
              - succeeded
              - exhausted
              - cancelled
              - failed
          in: query
          name: status
          required: false
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Job"
                  next:
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}:
    get:
      summary: Read a job, or wait for it
      tags: *a3
      parameters:
        - schema:
            type: number
            minimum: 0
            maximum: 60
          in: query
          name: wait
          required: false
          description: Hold the reply for up to this many seconds, until the job ends.
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      summary: Delete a job and its samples
      tags: *a3
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "204":
          description: Default Response
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/cancel:
    post:
      summary: Stop a job and keep its samples
      tags: *a3
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/answer:
    get:
      summary: The answer to the job's goal, or the best so far
      tags: *a3
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Answer"
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/history:
    get:
      summary: The job's rounds
      tags: *a3
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Round"
                  next:
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/events:
    get:
      summary: "Server-sent events: the job at each change, until it ends"
      tags: *a3
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            text/event-stream:
              schema:
                type: string
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/samples:
    get:
      summary: Every sample of a job with keepSamples, as CSV
      tags: *a3
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            text/csv:
              schema:
                type: string
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/games/{id}/utilities:
    get:
      summary: Every utility with its bounds and statistics
      tags: &a4
        - queries
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: string
          in: query
          name: teams
          required: false
          description: "`a,b;c` answers for the game in which players a and b are one team
            and c is another."
        - schema:
            type: string
            enum:
              - power
              - gini
          in: query
          name: teamKind
          required: false
          description: The welfare that is a team's utility. By default, its seats' mean.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: number
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            default: json
            type: string
            enum:
              - json
              - csv
          in: query
          name: format
          required: false
          description: "`csv` streams every row."
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  gameId:
                    type: string
                  jobId:
                    type: string
                  jobStatus:
                    description: Unless it is `succeeded`, the bounds may be wider than the job
                      asked for.
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - exhausted
                      - cancelled
                      - failed
                  delta:
                    type: number
                    description: The chance that any bound fails.
                  asymptotic:
                    type: boolean
                    description: True when the bounds hold only in the limit of many samples.
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        profile:
                          type: array
                          items:
                            type: string
                          description: A strategy name per seat.
                        player:
                          type: string
                        strategy:
                          type: string
                        estimate:
                          type:
                            - number
                            - "null"
                        lower:
                          type:
                            - number
                            - "null"
                        upper:
                          type:
                            - number
                            - "null"
                        samples:
                          type: number
                        mean:
                          description: The plain mean of the samples.
                          type:
                            - number
                            - "null"
                        variance:
                          description: Their unbiased variance.
                          type:
                            - number
                            - "null"
                        metrics:
                          description: The game's metrics, by name.
                          type: object
                          propertyNames:
                            type: string
                          additionalProperties:
                            $ref: "#/components/schemas/Interval"
                      required:
                        - profile
                        - player
                        - strategy
                        - estimate
                        - lower
                        - upper
                        - samples
                        - mean
                        - variance
                      additionalProperties: false
                  next:
                    type:
                      - string
                      - "null"
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - items
                  - next
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/utilities:
    get:
      summary: Every utility with its bounds and statistics
      tags: *a4
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: string
          in: query
          name: teams
          required: false
          description: "`a,b;c` answers for the game in which players a and b are one team
            and c is another."
        - schema:
            type: string
            enum:
              - power
              - gini
          in: query
          name: teamKind
          required: false
          description: The welfare that is a team's utility. By default, its seats' mean.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: number
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            default: json
            type: string
            enum:
              - json
              - csv
          in: query
          name: format
          required: false
          description: "`csv` streams every row."
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  gameId:
                    type: string
                  jobId:
                    type: string
                  jobStatus:
                    description: Unless it is `succeeded`, the bounds may be wider than the job
                      asked for.
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - exhausted
                      - cancelled
                      - failed
                  delta:
                    type: number
                    description: The chance that any bound fails.
                  asymptotic:
                    type: boolean
                    description: True when the bounds hold only in the limit of many samples.
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        profile:
                          type: array
                          items:
                            type: string
                          description: A strategy name per seat.
                        player:
                          type: string
                        strategy:
                          type: string
                        estimate:
                          type:
                            - number
                            - "null"
                        lower:
                          type:
                            - number
                            - "null"
                        upper:
                          type:
                            - number
                            - "null"
                        samples:
                          type: number
                        mean:
                          description: The plain mean of the samples.
                          type:
                            - number
                            - "null"
                        variance:
                          description: Their unbiased variance.
                          type:
                            - number
                            - "null"
                        metrics:
                          description: The game's metrics, by name.
                          type: object
                          propertyNames:
                            type: string
                          additionalProperties:
                            $ref: "#/components/schemas/Interval"
                      required:
                        - profile
                        - player
                        - strategy
                        - estimate
                        - lower
                        - upper
                        - samples
                        - mean
                        - variance
                      additionalProperties: false
                  next:
                    type:
                      - string
                      - "null"
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - items
                  - next
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/games/{id}/equilibria:
    get:
      summary: Equilibria, each with bounds on its regret
      tags: &a5
        - queries
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: string
          in: query
          name: teams
          required: false
          description: "`a,b;c` answers for the game in which players a and b are one team
            and c is another."
        - schema:
            type: string
            enum:
              - power
              - gini
          in: query
          name: teamKind
          required: false
          description: The welfare that is a team's utility. By default, its seats' mean.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: number
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            default: pure
            type: string
            enum:
              - pure
              - nash
              - correlated
              - coarse-correlated
          in: query
          name: concept
          required: false
        - schema:
            type: number
            minimum: 0
          in: query
          name: tolerance
          required: false
          description: "For `pure`: the regret that still counts."
        - schema:
            default: max-welfare
            type: string
            enum:
              - max-welfare
              - min-welfare
          in: query
          name: objective
          required: false
          description: "For `correlated` and `coarse-correlated`: which one, by the seats'
            mean utility."
        - schema:
            type: number
            exclusiveMinimum: 0
            maximum: 3600
          in: query
          name: timeLimit
          required: false
          description: The seconds after which a solver returns what it has found.
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  gameId:
                    type: string
                  jobId:
                    type: string
                  jobStatus:
                    description: Unless it is `succeeded`, the bounds may be wider than the job
                      asked for.
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - exhausted
                      - cancelled
                      - failed
                  delta:
                    type: number
                    description: The chance that any bound fails.
                  asymptotic:
                    type: boolean
                    description: True when the bounds hold only in the limit of many samples.
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        profile:
                          description: For `pure`.
                          type: array
                          items:
                            type: string
                        certain:
                          description: "For `pure`: true when the bounds prove it an equilibrium."
                          type: boolean
                        mix:
                          description: For `nash`.
                          type: array
                          items:
                            type: object
                            propertyNames:
                              type: string
                            additionalProperties:
                              type: number
                              minimum: 0
                        distribution:
                          description: For `correlated` and `coarse-correlated`.
                          type: array
                          items:
                            type: object
                            properties:
                              profile:
                                type: array
                                items:
                                  type: string
                                description: A strategy name per seat.
                              probability:
                                type: number
                                minimum: 0
                            required:
                              - profile
                              - probability
                            additionalProperties: false
                        welfare:
                          $ref: "#/components/schemas/Interval"
                        regret:
                          $ref: "#/components/schemas/Interval"
                        utilities:
                          type: array
                          items:
                            $ref: "#/components/schemas/Interval"
                          description: One per seat beside a profile, else one per player.
                        metrics:
                          description: The game's metrics, by name.
                          type: object
                          propertyNames:
                            type: string
                          additionalProperties:
                            $ref: "#/components/schemas/Interval"
                      required:
                        - regret
                        - utilities
                      additionalProperties: false
                  next:
                    type:
                      - string
                      - "null"
                  total:
                    description: "For `pure`: the number of items on all pages."
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  complete:
                    description: "For `nash`: these are all the extreme equilibria of the estimates.
                      Else: this one is optimal."
                    type: boolean
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - items
                  - next
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/equilibria:
    get:
      summary: Equilibria, each with bounds on its regret
      tags: *a5
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: string
          in: query
          name: teams
          required: false
          description: "`a,b;c` answers for the game in which players a and b are one team
            and c is another."
        - schema:
            type: string
            enum:
              - power
              - gini
          in: query
          name: teamKind
          required: false
          description: The welfare that is a team's utility. By default, its seats' mean.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: number
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            default: pure
            type: string
            enum:
              - pure
              - nash
              - correlated
              - coarse-correlated
          in: query
          name: concept
          required: false
        - schema:
            type: number
            minimum: 0
          in: query
          name: tolerance
          required: false
          description: "For `pure`: the regret that still counts."
        - schema:
            default: max-welfare
            type: string
            enum:
              - max-welfare
              - min-welfare
          in: query
          name: objective
          required: false
          description: "For `correlated` and `coarse-correlated`: which one, by the seats'
            mean utility."
        - schema:
            type: number
            exclusiveMinimum: 0
            maximum: 3600
          in: query
          name: timeLimit
          required: false
          description: The seconds after which a solver returns what it has found.
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  gameId:
                    type: string
                  jobId:
                    type: string
                  jobStatus:
                    description: Unless it is `succeeded`, the bounds may be wider than the job
                      asked for.
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - exhausted
                      - cancelled
                      - failed
                  delta:
                    type: number
                    description: The chance that any bound fails.
                  asymptotic:
                    type: boolean
                    description: True when the bounds hold only in the limit of many samples.
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        profile:
                          description: For `pure`.
                          type: array
                          items:
                            type: string
                        certain:
                          description: "For `pure`: true when the bounds prove it an equilibrium."
                          type: boolean
                        mix:
                          description: For `nash`.
                          type: array
                          items:
                            type: object
                            propertyNames:
                              type: string
                            additionalProperties:
                              type: number
                              minimum: 0
                        distribution:
                          description: For `correlated` and `coarse-correlated`.
                          type: array
                          items:
                            type: object
                            properties:
                              profile:
                                type: array
                                items:
                                  type: string
                                description: A strategy name per seat.
                              probability:
                                type: number
                                minimum: 0
                            required:
                              - profile
                              - probability
                            additionalProperties: false
                        welfare:
                          $ref: "#/components/schemas/Interval"
                        regret:
                          $ref: "#/components/schemas/Interval"
                        utilities:
                          type: array
                          items:
                            $ref: "#/components/schemas/Interval"
                          description: One per seat beside a profile, else one per player.
                        metrics:
                          description: The game's metrics, by name.
                          type: object
                          propertyNames:
                            type: string
                          additionalProperties:
                            $ref: "#/components/schemas/Interval"
                      required:
                        - regret
                        - utilities
                      additionalProperties: false
                  next:
                    type:
                      - string
                      - "null"
                  total:
                    description: "For `pure`: the number of items on all pages."
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  complete:
                    description: "For `nash`: these are all the extreme equilibria of the estimates.
                      Else: this one is optimal."
                    type: boolean
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - items
                  - next
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/games/{id}/regret:
    post:
      summary: The regret of a profile, a mix or a distribution, and what each
        strategy would earn against it
      tags: &a6
        - queries
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                profile:
                  type: array
                  items:
                    type: string
                  description: A strategy name per seat.
                mix:
                  type: array
                  items:
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      type: number
                      minimum: 0
                  description: An object per player, from strategy name to probability. A missing
                    name means 0.
                distribution:
                  type: array
                  items:
                    type: object
                    properties:
                      profile:
                        type: array
                        items:
                          type: string
                        description: A strategy name per seat.
                      probability:
                        type: number
                        minimum: 0
                    required:
                      - profile
                      - probability
                  description: Profiles with probabilities that sum to 1.
                concept:
                  default: correlated
                  description: "For a distribution: whether `regret` is its swap regret or its
                    external regret."
                  type: string
                  enum:
                    - correlated
                    - coarse-correlated
              additionalProperties: false
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: string
          in: query
          name: teams
          required: false
          description: "`a,b;c` answers for the game in which players a and b are one team
            and c is another."
        - schema:
            type: string
            enum:
              - power
              - gini
          in: query
          name: teamKind
          required: false
          description: The welfare that is a team's utility. By default, its seats' mean.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: number
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  gameId:
                    type: string
                  jobId:
                    type: string
                  jobStatus:
                    description: Unless it is `succeeded`, the bounds may be wider than the job
                      asked for.
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - exhausted
                      - cancelled
                      - failed
                  delta:
                    type: number
                    description: The chance that any bound fails.
                  asymptotic:
                    type: boolean
                    description: True when the bounds hold only in the limit of many samples.
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  regret:
                    $ref: "#/components/schemas/Interval"
                  swapRegret:
                    $ref: "#/components/schemas/Interval"
                  externalRegret:
                    $ref: "#/components/schemas/Interval"
                  utilities:
                    type: array
                    items:
                      $ref: "#/components/schemas/Interval"
                    description: One per seat beside a profile, else one per player.
                  metrics:
                    description: The game's metrics, by name.
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/Interval"
                  deviations:
                    type: array
                    items:
                      type: object
                      properties:
                        player:
                          type: string
                        from:
                          description: "Beside a profile: the strategy that the seat leaves."
                          type: string
                        strategy:
                          type: string
                        utility:
                          $ref: "#/components/schemas/Interval"
                        gain:
                          $ref: "#/components/schemas/Interval"
                      required:
                        - player
                        - strategy
                        - utility
                        - gain
                      additionalProperties: false
                    description: What one seat would earn and gain with each strategy.
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - regret
                  - utilities
                  - deviations
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/regret:
    post:
      summary: The regret of a profile, a mix or a distribution, and what each
        strategy would earn against it
      tags: *a6
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                profile:
                  type: array
                  items:
                    type: string
                  description: A strategy name per seat.
                mix:
                  type: array
                  items:
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      type: number
                      minimum: 0
                  description: An object per player, from strategy name to probability. A missing
                    name means 0.
                distribution:
                  type: array
                  items:
                    type: object
                    properties:
                      profile:
                        type: array
                        items:
                          type: string
                        description: A strategy name per seat.
                      probability:
                        type: number
                        minimum: 0
                    required:
                      - profile
                      - probability
                  description: Profiles with probabilities that sum to 1.
                concept:
                  default: correlated
                  description: "For a distribution: whether `regret` is its swap regret or its
                    external regret."
                  type: string
                  enum:
                    - correlated
                    - coarse-correlated
              additionalProperties: false
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: string
          in: query
          name: teams
          required: false
          description: "`a,b;c` answers for the game in which players a and b are one team
            and c is another."
        - schema:
            type: string
            enum:
              - power
              - gini
          in: query
          name: teamKind
          required: false
          description: The welfare that is a team's utility. By default, its seats' mean.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: number
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  gameId:
                    type: string
                  jobId:
                    type: string
                  jobStatus:
                    description: Unless it is `succeeded`, the bounds may be wider than the job
                      asked for.
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - exhausted
                      - cancelled
                      - failed
                  delta:
                    type: number
                    description: The chance that any bound fails.
                  asymptotic:
                    type: boolean
                    description: True when the bounds hold only in the limit of many samples.
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  regret:
                    $ref: "#/components/schemas/Interval"
                  swapRegret:
                    $ref: "#/components/schemas/Interval"
                  externalRegret:
                    $ref: "#/components/schemas/Interval"
                  utilities:
                    type: array
                    items:
                      $ref: "#/components/schemas/Interval"
                    description: One per seat beside a profile, else one per player.
                  metrics:
                    description: The game's metrics, by name.
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/Interval"
                  deviations:
                    type: array
                    items:
                      type: object
                      properties:
                        player:
                          type: string
                        from:
                          description: "Beside a profile: the strategy that the seat leaves."
                          type: string
                        strategy:
                          type: string
                        utility:
                          $ref: "#/components/schemas/Interval"
                        gain:
                          $ref: "#/components/schemas/Interval"
                      required:
                        - player
                        - strategy
                        - utility
                        - gain
                      additionalProperties: false
                    description: What one seat would earn and gain with each strategy.
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - regret
                  - utilities
                  - deviations
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/games/{id}/welfare:
    get:
      summary: The greatest and the least welfare, and the profiles that may attain them
      tags: &a7
        - queries
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most witnesses on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: string
          in: query
          name: teams
          required: false
          description: "`a,b;c` answers for the game in which players a and b are one team
            and c is another."
        - schema:
            type: string
            enum:
              - power
              - gini
          in: query
          name: teamKind
          required: false
          description: The welfare that is a team's utility. By default, its seats' mean.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: number
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            default: power
            type: string
            enum:
              - power
              - gini
          in: query
          name: kind
          required: false
          description: A weighted power mean, or Gini welfare.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: rho
          required: false
          description: "The power: 1 is the mean, 0 the geometric mean, `-inf` the
            worst-off seat and `inf` the best-off."
        - schema:
            type: array
            items:
              type: number
          in: query
          name: weights
          required: false
          description: "They sum to 1 and go by seat (`gini`: by rank, worst-off first).
            Equal by default."
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  gameId:
                    type: string
                  jobId:
                    type: string
                  jobStatus:
                    description: Unless it is `succeeded`, the bounds may be wider than the job
                      asked for.
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - exhausted
                      - cancelled
                      - failed
                  delta:
                    type: number
                    description: The chance that any bound fails.
                  asymptotic:
                    type: boolean
                    description: True when the bounds hold only in the limit of many samples.
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  max:
                    type: object
                    properties:
                      value:
                        $ref: "#/components/schemas/Interval"
                      witnesses:
                        type: array
                        items:
                          type: object
                          properties:
                            profile:
                              type: array
                              items:
                                type: string
                              description: A strategy name per seat.
                            value:
                              $ref: "#/components/schemas/Interval"
                            metrics:
                              description: The game's metrics, by name.
                              type: object
                              propertyNames:
                                type: string
                              additionalProperties:
                                $ref: "#/components/schemas/Interval"
                          required:
                            - profile
                            - value
                          additionalProperties: false
                        description: The profiles that may attain it, the likeliest first.
                      total:
                        type: integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The number of witnesses on all pages.
                      next:
                        type:
                          - string
                          - "null"
                    required:
                      - value
                      - witnesses
                      - total
                      - next
                    additionalProperties: false
                  min:
                    type: object
                    properties:
                      value:
                        $ref: "#/components/schemas/Interval"
                      witnesses:
                        type: array
                        items:
                          type: object
                          properties:
                            profile:
                              type: array
                              items:
                                type: string
                              description: A strategy name per seat.
                            value:
                              $ref: "#/components/schemas/Interval"
                            metrics:
                              description: The game's metrics, by name.
                              type: object
                              propertyNames:
                                type: string
                              additionalProperties:
                                $ref: "#/components/schemas/Interval"
                          required:
                            - profile
                            - value
                          additionalProperties: false
                        description: The profiles that may attain it, the likeliest first.
                      total:
                        type: integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The number of witnesses on all pages.
                      next:
                        type:
                          - string
                          - "null"
                    required:
                      - value
                      - witnesses
                      - total
                      - next
                    additionalProperties: false
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - max
                  - min
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/welfare:
    get:
      summary: The greatest and the least welfare, and the profiles that may attain them
      tags: *a7
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most witnesses on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: string
          in: query
          name: teams
          required: false
          description: "`a,b;c` answers for the game in which players a and b are one team
            and c is another."
        - schema:
            type: string
            enum:
              - power
              - gini
          in: query
          name: teamKind
          required: false
          description: The welfare that is a team's utility. By default, its seats' mean.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: number
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            default: power
            type: string
            enum:
              - power
              - gini
          in: query
          name: kind
          required: false
          description: A weighted power mean, or Gini welfare.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: rho
          required: false
          description: "The power: 1 is the mean, 0 the geometric mean, `-inf` the
            worst-off seat and `inf` the best-off."
        - schema:
            type: array
            items:
              type: number
          in: query
          name: weights
          required: false
          description: "They sum to 1 and go by seat (`gini`: by rank, worst-off first).
            Equal by default."
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  gameId:
                    type: string
                  jobId:
                    type: string
                  jobStatus:
                    description: Unless it is `succeeded`, the bounds may be wider than the job
                      asked for.
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - exhausted
                      - cancelled
                      - failed
                  delta:
                    type: number
                    description: The chance that any bound fails.
                  asymptotic:
                    type: boolean
                    description: True when the bounds hold only in the limit of many samples.
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  max:
                    type: object
                    properties:
                      value:
                        $ref: "#/components/schemas/Interval"
                      witnesses:
                        type: array
                        items:
                          type: object
                          properties:
                            profile:
                              type: array
                              items:
                                type: string
                              description: A strategy name per seat.
                            value:
                              $ref: "#/components/schemas/Interval"
                            metrics:
                              description: The game's metrics, by name.
                              type: object
                              propertyNames:
                                type: string
                              additionalProperties:
                                $ref: "#/components/schemas/Interval"
                          required:
                            - profile
                            - value
                          additionalProperties: false
                        description: The profiles that may attain it, the likeliest first.
                      total:
                        type: integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The number of witnesses on all pages.
                      next:
                        type:
                          - string
                          - "null"
                    required:
                      - value
                      - witnesses
                      - total
                      - next
                    additionalProperties: false
                  min:
                    type: object
                    properties:
                      value:
                        $ref: "#/components/schemas/Interval"
                      witnesses:
                        type: array
                        items:
                          type: object
                          properties:
                            profile:
                              type: array
                              items:
                                type: string
                              description: A strategy name per seat.
                            value:
                              $ref: "#/components/schemas/Interval"
                            metrics:
                              description: The game's metrics, by name.
                              type: object
                              propertyNames:
                                type: string
                              additionalProperties:
                                $ref: "#/components/schemas/Interval"
                          required:
                            - profile
                            - value
                          additionalProperties: false
                        description: The profiles that may attain it, the likeliest first.
                      total:
                        type: integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                        description: The number of witnesses on all pages.
                      next:
                        type:
                          - string
                          - "null"
                    required:
                      - value
                      - witnesses
                      - total
                      - next
                    additionalProperties: false
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - max
                  - min
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/games/{id}/maximin:
    get:
      summary: What each player can secure when all other seats are adversaries
      tags: &a8
        - queries
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: string
          in: query
          name: teams
          required: false
          description: "`a,b;c` answers for the game in which players a and b are one team
            and c is another."
        - schema:
            type: string
            enum:
              - power
              - gini
          in: query
          name: teamKind
          required: false
          description: The welfare that is a team's utility. By default, its seats' mean.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: number
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: player
          required: false
          description: Only this player.
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  gameId:
                    type: string
                  jobId:
                    type: string
                  jobStatus:
                    description: Unless it is `succeeded`, the bounds may be wider than the job
                      asked for.
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - exhausted
                      - cancelled
                      - failed
                  delta:
                    type: number
                    description: The chance that any bound fails.
                  asymptotic:
                    type: boolean
                    description: True when the bounds hold only in the limit of many samples.
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        player:
                          type: string
                        value:
                          $ref: "#/components/schemas/Interval"
                        mix:
                          type: object
                          propertyNames:
                            type: string
                          additionalProperties:
                            type: number
                            minimum: 0
                          description: The mix that secures most on the estimates.
                        secured:
                          $ref: "#/components/schemas/Interval"
                        adversarialValues:
                          type: object
                          propertyNames:
                            type: string
                          additionalProperties:
                            $ref: "#/components/schemas/Interval"
                          description: What each strategy secures.
                      required:
                        - player
                        - value
                        - mix
                        - secured
                        - adversarialValues
                      additionalProperties: false
                  next:
                    type:
                      - string
                      - "null"
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - items
                  - next
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/maximin:
    get:
      summary: What each player can secure when all other seats are adversaries
      tags: *a8
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: string
          in: query
          name: teams
          required: false
          description: "`a,b;c` answers for the game in which players a and b are one team
            and c is another."
        - schema:
            type: string
            enum:
              - power
              - gini
          in: query
          name: teamKind
          required: false
          description: The welfare that is a team's utility. By default, its seats' mean.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: number
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: player
          required: false
          description: Only this player.
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  gameId:
                    type: string
                  jobId:
                    type: string
                  jobStatus:
                    description: Unless it is `succeeded`, the bounds may be wider than the job
                      asked for.
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - exhausted
                      - cancelled
                      - failed
                  delta:
                    type: number
                    description: The chance that any bound fails.
                  asymptotic:
                    type: boolean
                    description: True when the bounds hold only in the limit of many samples.
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        player:
                          type: string
                        value:
                          $ref: "#/components/schemas/Interval"
                        mix:
                          type: object
                          propertyNames:
                            type: string
                          additionalProperties:
                            type: number
                            minimum: 0
                          description: The mix that secures most on the estimates.
                        secured:
                          $ref: "#/components/schemas/Interval"
                        adversarialValues:
                          type: object
                          propertyNames:
                            type: string
                          additionalProperties:
                            $ref: "#/components/schemas/Interval"
                          description: What each strategy secures.
                      required:
                        - player
                        - value
                        - mix
                        - secured
                        - adversarialValues
                      additionalProperties: false
                  next:
                    type:
                      - string
                      - "null"
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - items
                  - next
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/games/{id}/anarchy:
    get:
      summary: The price of anarchy and of stability, over pure equilibria
      tags: &a9
        - queries
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: string
          in: query
          name: teams
          required: false
          description: "`a,b;c` answers for the game in which players a and b are one team
            and c is another."
        - schema:
            type: string
            enum:
              - power
              - gini
          in: query
          name: teamKind
          required: false
          description: The welfare that is a team's utility. By default, its seats' mean.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: number
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            default: power
            type: string
            enum:
              - power
              - gini
          in: query
          name: kind
          required: false
          description: A weighted power mean, or Gini welfare.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: rho
          required: false
          description: "The power: 1 is the mean, 0 the geometric mean, `-inf` the
            worst-off seat and `inf` the best-off."
        - schema:
            type: array
            items:
              type: number
          in: query
          name: weights
          required: false
          description: "They sum to 1 and go by seat (`gini`: by rank, worst-off first).
            Equal by default."
        - schema:
            type: number
            minimum: 0
          in: query
          name: tolerance
          required: false
          description: The regret that still counts as an equilibrium.
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  gameId:
                    type: string
                  jobId:
                    type: string
                  jobStatus:
                    description: Unless it is `succeeded`, the bounds may be wider than the job
                      asked for.
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - exhausted
                      - cancelled
                      - failed
                  delta:
                    type: number
                    description: The chance that any bound fails.
                  asymptotic:
                    type: boolean
                    description: True when the bounds hold only in the limit of many samples.
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  optimum:
                    $ref: "#/components/schemas/Interval"
                  worstEquilibrium:
                    $ref: "#/components/schemas/Interval"
                  bestEquilibrium:
                    $ref: "#/components/schemas/Interval"
                  priceOfAnarchy:
                    $ref: "#/components/schemas/Interval"
                  priceOfStability:
                    $ref: "#/components/schemas/Interval"
                  anarchyGap:
                    $ref: "#/components/schemas/Interval"
                  stabilityGap:
                    $ref: "#/components/schemas/Interval"
                  possibleEquilibria:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The number of profiles that may be equilibria.
                  certainEquilibria:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The number that must be.
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - optimum
                  - worstEquilibrium
                  - bestEquilibrium
                  - priceOfAnarchy
                  - priceOfStability
                  - anarchyGap
                  - stabilityGap
                  - possibleEquilibria
                  - certainEquilibria
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/anarchy:
    get:
      summary: The price of anarchy and of stability, over pure equilibria
      tags: *a9
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: string
          in: query
          name: teams
          required: false
          description: "`a,b;c` answers for the game in which players a and b are one team
            and c is another."
        - schema:
            type: string
            enum:
              - power
              - gini
          in: query
          name: teamKind
          required: false
          description: The welfare that is a team's utility. By default, its seats' mean.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: number
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            default: power
            type: string
            enum:
              - power
              - gini
          in: query
          name: kind
          required: false
          description: A weighted power mean, or Gini welfare.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: rho
          required: false
          description: "The power: 1 is the mean, 0 the geometric mean, `-inf` the
            worst-off seat and `inf` the best-off."
        - schema:
            type: array
            items:
              type: number
          in: query
          name: weights
          required: false
          description: "They sum to 1 and go by seat (`gini`: by rank, worst-off first).
            Equal by default."
        - schema:
            type: number
            minimum: 0
          in: query
          name: tolerance
          required: false
          description: The regret that still counts as an equilibrium.
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  gameId:
                    type: string
                  jobId:
                    type: string
                  jobStatus:
                    description: Unless it is `succeeded`, the bounds may be wider than the job
                      asked for.
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - exhausted
                      - cancelled
                      - failed
                  delta:
                    type: number
                    description: The chance that any bound fails.
                  asymptotic:
                    type: boolean
                    description: True when the bounds hold only in the limit of many samples.
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  optimum:
                    $ref: "#/components/schemas/Interval"
                  worstEquilibrium:
                    $ref: "#/components/schemas/Interval"
                  bestEquilibrium:
                    $ref: "#/components/schemas/Interval"
                  priceOfAnarchy:
                    $ref: "#/components/schemas/Interval"
                  priceOfStability:
                    $ref: "#/components/schemas/Interval"
                  anarchyGap:
                    $ref: "#/components/schemas/Interval"
                  stabilityGap:
                    $ref: "#/components/schemas/Interval"
                  possibleEquilibria:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The number of profiles that may be equilibria.
                  certainEquilibria:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The number that must be.
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - optimum
                  - worstEquilibrium
                  - bestEquilibrium
                  - priceOfAnarchy
                  - priceOfStability
                  - anarchyGap
                  - stabilityGap
                  - possibleEquilibria
                  - certainEquilibria
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/games/{id}/dominance:
    get:
      summary: The strategies that are certainly or possibly dominated
      tags: &a10
        - queries
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: string
          in: query
          name: teams
          required: false
          description: "`a,b;c` answers for the game in which players a and b are one team
            and c is another."
        - schema:
            type: string
            enum:
              - power
              - gini
          in: query
          name: teamKind
          required: false
          description: The welfare that is a team's utility. By default, its seats' mean.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: number
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            default: strict
            type: string
            enum:
              - strict
              - weak
          in: query
          name: strength
          required: false
          description: "`strict`: better against everything. `weak`: never worse, and
            better somewhere."
        - schema:
            type: boolean
          in: query
          name: iterated
          required: false
          description: Look again once the dominated strategies are gone.
        - schema:
            type: boolean
          in: query
          name: mixed
          required: false
          description: "For `strict`: let a mix dominate too."
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  gameId:
                    type: string
                  jobId:
                    type: string
                  jobStatus:
                    description: Unless it is `succeeded`, the bounds may be wider than the job
                      asked for.
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - exhausted
                      - cancelled
                      - failed
                  delta:
                    type: number
                    description: The chance that any bound fails.
                  asymptotic:
                    type: boolean
                    description: True when the bounds hold only in the limit of many samples.
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        player:
                          type: string
                        strategy:
                          type: string
                        by:
                          type: object
                          propertyNames:
                            type: string
                          additionalProperties:
                            type: number
                            minimum: 0
                          description: What dominates it, from strategy name to probability.
                        certain:
                          type: boolean
                          description: True when the bounds prove it, false when they only allow it.
                        round:
                          type: integer
                          minimum: -9007199254740991
                          maximum: 9007199254740991
                        margin:
                          $ref: "#/components/schemas/Interval"
                      required:
                        - player
                        - strategy
                        - by
                        - certain
                        - round
                        - margin
                      additionalProperties: false
                  next:
                    type:
                      - string
                      - "null"
                  remaining:
                    type: array
                    items:
                      type: object
                      properties:
                        player:
                          type: string
                        strategies:
                          type: array
                          items:
                            type: string
                      required:
                        - player
                        - strategies
                      additionalProperties: false
                    description: The strategies that are not certainly dominated.
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - items
                  - next
                  - remaining
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/dominance:
    get:
      summary: The strategies that are certainly or possibly dominated
      tags: *a10
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: string
          in: query
          name: teams
          required: false
          description: "`a,b;c` answers for the game in which players a and b are one team
            and c is another."
        - schema:
            type: string
            enum:
              - power
              - gini
          in: query
          name: teamKind
          required: false
          description: The welfare that is a team's utility. By default, its seats' mean.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: number
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            default: strict
            type: string
            enum:
              - strict
              - weak
          in: query
          name: strength
          required: false
          description: "`strict`: better against everything. `weak`: never worse, and
            better somewhere."
        - schema:
            type: boolean
          in: query
          name: iterated
          required: false
          description: Look again once the dominated strategies are gone.
        - schema:
            type: boolean
          in: query
          name: mixed
          required: false
          description: "For `strict`: let a mix dominate too."
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  gameId:
                    type: string
                  jobId:
                    type: string
                  jobStatus:
                    description: Unless it is `succeeded`, the bounds may be wider than the job
                      asked for.
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - exhausted
                      - cancelled
                      - failed
                  delta:
                    type: number
                    description: The chance that any bound fails.
                  asymptotic:
                    type: boolean
                    description: True when the bounds hold only in the limit of many samples.
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        player:
                          type: string
                        strategy:
                          type: string
                        by:
                          type: object
                          propertyNames:
                            type: string
                          additionalProperties:
                            type: number
                            minimum: 0
                          description: What dominates it, from strategy name to probability.
                        certain:
                          type: boolean
                          description: True when the bounds prove it, false when they only allow it.
                        round:
                          type: integer
                          minimum: -9007199254740991
                          maximum: 9007199254740991
                        margin:
                          $ref: "#/components/schemas/Interval"
                      required:
                        - player
                        - strategy
                        - by
                        - certain
                        - round
                        - margin
                      additionalProperties: false
                  next:
                    type:
                      - string
                      - "null"
                  remaining:
                    type: array
                    items:
                      type: object
                      properties:
                        player:
                          type: string
                        strategies:
                          type: array
                          items:
                            type: string
                      required:
                        - player
                        - strategies
                      additionalProperties: false
                    description: The strategies that are not certainly dominated.
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - items
                  - next
                  - remaining
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/games/{id}/rankings:
    get:
      summary: Alpha-rank, with the comparisons that the bounds leave open
      tags: &a11
        - queries
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: string
          in: query
          name: teams
          required: false
          description: "`a,b;c` answers for the game in which players a and b are one team
            and c is another."
        - schema:
            type: string
            enum:
              - power
              - gini
          in: query
          name: teamKind
          required: false
          description: The welfare that is a team's utility. By default, its seats' mean.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: number
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: number
            exclusiveMinimum: 0
          in: query
          name: alpha
          required: false
          description: The selection's intensity, per unit of utility. By default, 1,000
            over the greatest gain of a move.
        - schema:
            type: integer
            minimum: 2
            maximum: 1000000
          in: query
          name: population
          required: false
          description: The size of each population.
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  gameId:
                    type: string
                  jobId:
                    type: string
                  jobStatus:
                    description: Unless it is `succeeded`, the bounds may be wider than the job
                      asked for.
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - exhausted
                      - cancelled
                      - failed
                  delta:
                    type: number
                    description: The chance that any bound fails.
                  asymptotic:
                    type: boolean
                    description: True when the bounds hold only in the limit of many samples.
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  alpha:
                    type: number
                    description: The intensity used.
                  population:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        rank:
                          type: integer
                          minimum: -9007199254740991
                          maximum: 9007199254740991
                        strategy:
                          description: For a game of one player with two seats.
                          type: string
                        profile:
                          description: For any other game.
                          type: array
                          items:
                            type: string
                        mass:
                          $ref: "#/components/schemas/Interval"
                      required:
                        - rank
                        - mass
                      additionalProperties: false
                  next:
                    type:
                      - string
                      - "null"
                  comparisons:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The number of pairs that differ by one mutation.
                  openComparisons:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The number whose direction the bounds leave open.
                  open:
                    type: array
                    items:
                      type: object
                      properties:
                        player:
                          type: string
                        from:
                          anyOf:
                            - type: string
                            - type: array
                              items:
                                type: string
                              description: A strategy name per seat.
                        to:
                          anyOf:
                            - type: string
                            - type: array
                              items:
                                type: string
                              description: A strategy name per seat.
                        gain:
                          $ref: "#/components/schemas/Interval"
                      required:
                        - player
                        - from
                        - to
                        - gain
                      additionalProperties: false
                    description: Up to `limit` of them, those that leave the highest ranks first.
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - alpha
                  - population
                  - items
                  - next
                  - comparisons
                  - openComparisons
                  - open
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/jobs/{id}/rankings:
    get:
      summary: Alpha-rank, with the comparisons that the bounds leave open
      tags: *a11
      parameters:
        - schema:
            type: integer
            minimum: 1
            maximum: 100000
          in: query
          name: limit
          required: false
          description: The most items on a page.
        - schema:
            type: string
            pattern: ^\d{1,15}$
          in: query
          name: cursor
          required: false
          description: The `next` of the page before.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: string
          in: query
          name: teams
          required: false
          description: "`a,b;c` answers for the game in which players a and b are one team
            and c is another."
        - schema:
            type: string
            enum:
              - power
              - gini
          in: query
          name: teamKind
          required: false
          description: The welfare that is a team's utility. By default, its seats' mean.
        - schema:
            anyOf:
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: array
            items:
              minItems: 1
              type: array
              items:
                type: number
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: number
            exclusiveMinimum: 0
          in: query
          name: alpha
          required: false
          description: The selection's intensity, per unit of utility. By default, 1,000
            over the greatest gain of a move.
        - schema:
            type: integer
            minimum: 2
            maximum: 1000000
          in: query
          name: population
          required: false
          description: The size of each population.
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  gameId:
                    type: string
                  jobId:
                    type: string
                  jobStatus:
                    description: Unless it is `succeeded`, the bounds may be wider than the job
                      asked for.
                    type: string
                    enum:
                      - queued
                      - running
                      - succeeded
                      - exhausted
                      - cancelled
                      - failed
                  delta:
                    type: number
                    description: The chance that any bound fails.
                  asymptotic:
                    type: boolean
                    description: True when the bounds hold only in the limit of many samples.
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  alpha:
                    type: number
                    description: The intensity used.
                  population:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        rank:
                          type: integer
                          minimum: -9007199254740991
                          maximum: 9007199254740991
                        strategy:
                          description: For a game of one player with two seats.
                          type: string
                        profile:
                          description: For any other game.
                          type: array
                          items:
                            type: string
                        mass:
                          $ref: "#/components/schemas/Interval"
                      required:
                        - rank
                        - mass
                      additionalProperties: false
                  next:
                    type:
                      - string
                      - "null"
                  comparisons:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The number of pairs that differ by one mutation.
                  openComparisons:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The number whose direction the bounds leave open.
                  open:
                    type: array
                    items:
                      type: object
                      properties:
                        player:
                          type: string
                        from:
                          anyOf:
                            - type: string
                            - type: array
                              items:
                                type: string
                              description: A strategy name per seat.
                        to:
                          anyOf:
                            - type: string
                            - type: array
                              items:
                                type: string
                              description: A strategy name per seat.
                        gain:
                          $ref: "#/components/schemas/Interval"
                      required:
                        - player
                        - from
                        - to
                        - gain
                      additionalProperties: false
                    description: Up to `limit` of them, those that leave the highest ranks first.
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - alpha
                  - population
                  - items
                  - next
                  - comparisons
                  - openComparisons
                  - open
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
servers:
  - url: /
security:
  - {}
  - token: []
