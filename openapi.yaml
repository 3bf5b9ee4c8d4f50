openapi: 3.1.0
info:
  title: Equilibrist
  version: 0.3.0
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
      oneOf:
        - type: object
          properties:
            goal:
              type: string
              const: utilities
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
            refuted:
              description: Set once samples have disproved an assumption. Estimates are then
                kept, and no bound holds.
              type: string
            note:
              description: What to know before relying on the answer, such as that it is not
                final.
              type: string
            design:
              type: string
            atEquilibrium:
              description: "In a game with metrics: welfare and each metric, bounded over
                every equilibrium."
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
            items:
              type: array
              items:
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
                  likely:
                    type: array
                    items:
                      type:
                        - number
                        - "null"
                    minItems: 2
                    maxItems: 2
                    description: The plain asymptotic interval for this one number, at level δ. It
                      is no part of the guarantee.
                  profile:
                    type: array
                    items:
                      type: string
                    description: A strategy name per seat.
                  player:
                    type: string
                  strategy:
                    type: string
                  metrics:
                    description: The game's metrics, by name.
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
                required:
                  - estimate
                  - lower
                  - upper
                  - likely
                  - profile
                  - player
                  - strategy
                additionalProperties: false
            next:
              type:
                - string
                - "null"
            designs:
              type: array
              items:
                type: object
                properties:
                  design:
                    type: string
                  atEquilibrium:
                    description: "In a game with metrics: welfare and each metric, bounded over
                      every equilibrium."
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
                  items:
                    type: array
                    items:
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
                        likely:
                          type: array
                          items:
                            type:
                              - number
                              - "null"
                          minItems: 2
                          maxItems: 2
                          description: The plain asymptotic interval for this one number, at level δ. It
                            is no part of the guarantee.
                        profile:
                          type: array
                          items:
                            type: string
                          description: A strategy name per seat.
                        player:
                          type: string
                        strategy:
                          type: string
                        metrics:
                          description: The game's metrics, by name.
                          type: object
                          propertyNames:
                            type: string
                          additionalProperties:
                            $ref: "#/components/schemas/LikelyInterval"
                      required:
                        - estimate
                        - lower
                        - upper
                        - likely
                        - profile
                        - player
                        - strategy
                      additionalProperties: false
                  next:
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
          required:
            - goal
            - gameId
            - jobId
            - jobStatus
            - achievedEpsilon
            - delta
            - asymptotic
          additionalProperties: {}
        - type: object
          properties:
            goal:
              type: string
              const: pure-equilibria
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
            refuted:
              description: Set once samples have disproved an assumption. Estimates are then
                kept, and no bound holds.
              type: string
            note:
              description: What to know before relying on the answer, such as that it is not
                final.
              type: string
            design:
              type: string
            atEquilibrium:
              description: "In a game with metrics: welfare and each metric, bounded over
                every equilibrium."
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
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
                  regret:
                    $ref: "#/components/schemas/LikelyInterval"
                  certain:
                    type: boolean
                  utilities:
                    type: array
                    items:
                      $ref: "#/components/schemas/LikelyInterval"
                  metrics:
                    description: The game's metrics, by name.
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
                required:
                  - profile
                  - regret
                  - certain
                  - utilities
                additionalProperties: false
            next:
              type:
                - string
                - "null"
            total:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
              description: The profiles on all pages.
            totalCertain:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
              description: How many of those are `certain`.
            designs:
              type: array
              items:
                type: object
                properties:
                  design:
                    type: string
                  atEquilibrium:
                    description: "In a game with metrics: welfare and each metric, bounded over
                      every equilibrium."
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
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
                        regret:
                          $ref: "#/components/schemas/LikelyInterval"
                        certain:
                          type: boolean
                        utilities:
                          type: array
                          items:
                            $ref: "#/components/schemas/LikelyInterval"
                        metrics:
                          description: The game's metrics, by name.
                          type: object
                          propertyNames:
                            type: string
                          additionalProperties:
                            $ref: "#/components/schemas/LikelyInterval"
                      required:
                        - profile
                        - regret
                        - certain
                        - utilities
                      additionalProperties: false
                  next:
                    type:
                      - string
                      - "null"
                  total:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The profiles on all pages.
                  totalCertain:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: How many of those are `certain`.
                required:
                  - items
                  - next
                  - total
                  - totalCertain
                additionalProperties: false
          required:
            - goal
            - gameId
            - jobId
            - jobStatus
            - achievedEpsilon
            - delta
            - asymptotic
          additionalProperties: {}
        - type: object
          properties:
            goal:
              type: string
              const: equilibrium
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
            refuted:
              description: Set once samples have disproved an assumption. Estimates are then
                kept, and no bound holds.
              type: string
            note:
              description: What to know before relying on the answer, such as that it is not
                final.
              type: string
            design:
              type: string
            atEquilibrium:
              description: "In a game with metrics: welfare and each metric, bounded over
                every equilibrium."
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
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
            play:
              type: array
              items:
                type: array
                items:
                  type: object
                  properties:
                    strategy:
                      anyOf:
                        - type: string
                        - type: number
                        - type: object
                          propertyNames:
                            type: string
                          additionalProperties:
                            type: number
                      description: A strategy as the simulator gets it.
                    probability:
                      type: number
                      minimum: 0
                  required:
                    - strategy
                    - probability
                  additionalProperties: false
              description: For each player, the strategies that it uses, with their
                probabilities.
            regret:
              $ref: "#/components/schemas/LikelyInterval"
            utilities:
              type: array
              items:
                $ref: "#/components/schemas/LikelyInterval"
            metrics:
              description: The game's metrics, by name.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
            deviations:
              description: For each player, the strategies that `regret` was tested against.
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            untested:
              description: Less than this share of any interval or box gains more than
                `regret.upper`.
              type: number
            curves:
              description: What one seat gains by moving one number, while the others stay at
                the play's likeliest point.
              type: array
              items:
                type: object
                properties:
                  player:
                    type: string
                  parameter:
                    description: Absent for an interval.
                    type: string
                  points:
                    type: array
                    items:
                      type: object
                      properties:
                        value:
                          type: number
                        gain:
                          $ref: "#/components/schemas/LikelyInterval"
                      required:
                        - value
                        - gain
                      additionalProperties: false
                required:
                  - player
                  - points
                additionalProperties: false
            designs:
              type: array
              items:
                type: object
                properties:
                  design:
                    type: string
                  atEquilibrium:
                    description: "In a game with metrics: welfare and each metric, bounded over
                      every equilibrium."
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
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
                  play:
                    type: array
                    items:
                      type: array
                      items:
                        type: object
                        properties:
                          strategy:
                            anyOf:
                              - type: string
                              - type: number
                              - type: object
                                propertyNames:
                                  type: string
                                additionalProperties:
                                  type: number
                            description: A strategy as the simulator gets it.
                          probability:
                            type: number
                            minimum: 0
                        required:
                          - strategy
                          - probability
                        additionalProperties: false
                    description: For each player, the strategies that it uses, with their
                      probabilities.
                  regret:
                    $ref: "#/components/schemas/LikelyInterval"
                  utilities:
                    type: array
                    items:
                      $ref: "#/components/schemas/LikelyInterval"
                  metrics:
                    description: The game's metrics, by name.
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
                  deviations:
                    description: For each player, the strategies that `regret` was tested against.
                    type: array
                    items:
                      type: integer
                      minimum: -9007199254740991
                      maximum: 9007199254740991
                  untested:
                    description: Less than this share of any interval or box gains more than
                      `regret.upper`.
                    type: number
                  curves:
                    description: What one seat gains by moving one number, while the others stay at
                      the play's likeliest point.
                    type: array
                    items:
                      type: object
                      properties:
                        player:
                          type: string
                        parameter:
                          description: Absent for an interval.
                          type: string
                        points:
                          type: array
                          items:
                            type: object
                            properties:
                              value:
                                type: number
                              gain:
                                $ref: "#/components/schemas/LikelyInterval"
                            required:
                              - value
                              - gain
                            additionalProperties: false
                      required:
                        - player
                        - points
                      additionalProperties: false
                required:
                  - mix
                  - play
                  - regret
                additionalProperties: false
          required:
            - goal
            - gameId
            - jobId
            - jobStatus
            - achievedEpsilon
            - delta
            - asymptotic
          additionalProperties: {}
        - type: object
          properties:
            goal:
              type: string
              const: regret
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
            refuted:
              description: Set once samples have disproved an assumption. Estimates are then
                kept, and no bound holds.
              type: string
            note:
              description: What to know before relying on the answer, such as that it is not
                final.
              type: string
            design:
              type: string
            atEquilibrium:
              description: "In a game with metrics: welfare and each metric, bounded over
                every equilibrium."
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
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
            play:
              type: array
              items:
                type: array
                items:
                  type: object
                  properties:
                    strategy:
                      anyOf:
                        - type: string
                        - type: number
                        - type: object
                          propertyNames:
                            type: string
                          additionalProperties:
                            type: number
                      description: A strategy as the simulator gets it.
                    probability:
                      type: number
                      minimum: 0
                  required:
                    - strategy
                    - probability
                  additionalProperties: false
              description: For each player, the strategies that it uses, with their
                probabilities.
            regret:
              $ref: "#/components/schemas/LikelyInterval"
            utilities:
              type: array
              items:
                $ref: "#/components/schemas/LikelyInterval"
            metrics:
              description: The game's metrics, by name.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
            deviations:
              description: For each player, the strategies that `regret` was tested against.
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            untested:
              description: Less than this share of any interval or box gains more than
                `regret.upper`.
              type: number
            curves:
              description: What one seat gains by moving one number, while the others stay at
                the play's likeliest point.
              type: array
              items:
                type: object
                properties:
                  player:
                    type: string
                  parameter:
                    description: Absent for an interval.
                    type: string
                  points:
                    type: array
                    items:
                      type: object
                      properties:
                        value:
                          type: number
                        gain:
                          $ref: "#/components/schemas/LikelyInterval"
                      required:
                        - value
                        - gain
                      additionalProperties: false
                required:
                  - player
                  - points
                additionalProperties: false
            designs:
              type: array
              items:
                type: object
                properties:
                  design:
                    type: string
                  atEquilibrium:
                    description: "In a game with metrics: welfare and each metric, bounded over
                      every equilibrium."
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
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
                  play:
                    type: array
                    items:
                      type: array
                      items:
                        type: object
                        properties:
                          strategy:
                            anyOf:
                              - type: string
                              - type: number
                              - type: object
                                propertyNames:
                                  type: string
                                additionalProperties:
                                  type: number
                            description: A strategy as the simulator gets it.
                          probability:
                            type: number
                            minimum: 0
                        required:
                          - strategy
                          - probability
                        additionalProperties: false
                    description: For each player, the strategies that it uses, with their
                      probabilities.
                  regret:
                    $ref: "#/components/schemas/LikelyInterval"
                  utilities:
                    type: array
                    items:
                      $ref: "#/components/schemas/LikelyInterval"
                  metrics:
                    description: The game's metrics, by name.
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
                  deviations:
                    description: For each player, the strategies that `regret` was tested against.
                    type: array
                    items:
                      type: integer
                      minimum: -9007199254740991
                      maximum: 9007199254740991
                  untested:
                    description: Less than this share of any interval or box gains more than
                      `regret.upper`.
                    type: number
                  curves:
                    description: What one seat gains by moving one number, while the others stay at
                      the play's likeliest point.
                    type: array
                    items:
                      type: object
                      properties:
                        player:
                          type: string
                        parameter:
                          description: Absent for an interval.
                          type: string
                        points:
                          type: array
                          items:
                            type: object
                            properties:
                              value:
                                type: number
                              gain:
                                $ref: "#/components/schemas/LikelyInterval"
                            required:
                              - value
                              - gain
                            additionalProperties: false
                      required:
                        - player
                        - points
                      additionalProperties: false
                required:
                  - mix
                  - play
                  - regret
                additionalProperties: false
          required:
            - goal
            - gameId
            - jobId
            - jobStatus
            - achievedEpsilon
            - delta
            - asymptotic
          additionalProperties: {}
        - type: object
          properties:
            goal:
              type: string
              const: welfare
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
            refuted:
              description: Set once samples have disproved an assumption. Estimates are then
                kept, and no bound holds.
              type: string
            note:
              description: What to know before relying on the answer, such as that it is not
                final.
              type: string
            design:
              type: string
            atEquilibrium:
              description: "In a game with metrics: welfare and each metric, bounded over
                every equilibrium."
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
            profile:
              type: array
              items:
                type: string
              description: A strategy name per seat.
            value:
              $ref: "#/components/schemas/LikelyInterval"
            utilities:
              type: array
              items:
                $ref: "#/components/schemas/LikelyInterval"
            metrics:
              description: The game's metrics, by name.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
            designs:
              type: array
              items:
                type: object
                properties:
                  design:
                    type: string
                  atEquilibrium:
                    description: "In a game with metrics: welfare and each metric, bounded over
                      every equilibrium."
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
                  profile:
                    type: array
                    items:
                      type: string
                    description: A strategy name per seat.
                  value:
                    $ref: "#/components/schemas/LikelyInterval"
                  utilities:
                    type: array
                    items:
                      $ref: "#/components/schemas/LikelyInterval"
                  metrics:
                    description: The game's metrics, by name.
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
                required:
                  - profile
                  - value
                  - utilities
                additionalProperties: false
          required:
            - goal
            - gameId
            - jobId
            - jobStatus
            - achievedEpsilon
            - delta
            - asymptotic
          additionalProperties: {}
        - type: object
          properties:
            goal:
              type: string
              const: maximin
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
            refuted:
              description: Set once samples have disproved an assumption. Estimates are then
                kept, and no bound holds.
              type: string
            note:
              description: What to know before relying on the answer, such as that it is not
                final.
              type: string
            design:
              type: string
            atEquilibrium:
              description: "In a game with metrics: welfare and each metric, bounded over
                every equilibrium."
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
            player:
              type: string
            mix:
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                minimum: 0
            value:
              $ref: "#/components/schemas/LikelyInterval"
            metrics:
              description: The game's metrics, by name.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
            designs:
              type: array
              items:
                type: object
                properties:
                  design:
                    type: string
                  atEquilibrium:
                    description: "In a game with metrics: welfare and each metric, bounded over
                      every equilibrium."
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
                  player:
                    type: string
                  mix:
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      type: number
                      minimum: 0
                  value:
                    $ref: "#/components/schemas/LikelyInterval"
                  metrics:
                    description: The game's metrics, by name.
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
                required:
                  - player
                  - mix
                  - value
                additionalProperties: false
          required:
            - goal
            - gameId
            - jobId
            - jobStatus
            - achievedEpsilon
            - delta
            - asymptotic
          additionalProperties: {}
        - type: object
          properties:
            goal:
              type: string
              const: correlated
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
            refuted:
              description: Set once samples have disproved an assumption. Estimates are then
                kept, and no bound holds.
              type: string
            note:
              description: What to know before relying on the answer, such as that it is not
                final.
              type: string
            design:
              type: string
            atEquilibrium:
              description: "In a game with metrics: welfare and each metric, bounded over
                every equilibrium."
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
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
              $ref: "#/components/schemas/LikelyInterval"
            utilities:
              type: array
              items:
                $ref: "#/components/schemas/LikelyInterval"
            metrics:
              description: The game's metrics, by name.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
            designs:
              type: array
              items:
                type: object
                properties:
                  design:
                    type: string
                  atEquilibrium:
                    description: "In a game with metrics: welfare and each metric, bounded over
                      every equilibrium."
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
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
                    $ref: "#/components/schemas/LikelyInterval"
                  utilities:
                    type: array
                    items:
                      $ref: "#/components/schemas/LikelyInterval"
                  metrics:
                    description: The game's metrics, by name.
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
                required:
                  - distribution
                  - regret
                additionalProperties: false
          required:
            - goal
            - gameId
            - jobId
            - jobStatus
            - achievedEpsilon
            - delta
            - asymptotic
          additionalProperties: {}
        - type: object
          properties:
            goal:
              type: string
              const: coarse-correlated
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
            refuted:
              description: Set once samples have disproved an assumption. Estimates are then
                kept, and no bound holds.
              type: string
            note:
              description: What to know before relying on the answer, such as that it is not
                final.
              type: string
            design:
              type: string
            atEquilibrium:
              description: "In a game with metrics: welfare and each metric, bounded over
                every equilibrium."
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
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
              $ref: "#/components/schemas/LikelyInterval"
            utilities:
              type: array
              items:
                $ref: "#/components/schemas/LikelyInterval"
            metrics:
              description: The game's metrics, by name.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
            designs:
              type: array
              items:
                type: object
                properties:
                  design:
                    type: string
                  atEquilibrium:
                    description: "In a game with metrics: welfare and each metric, bounded over
                      every equilibrium."
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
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
                    $ref: "#/components/schemas/LikelyInterval"
                  utilities:
                    type: array
                    items:
                      $ref: "#/components/schemas/LikelyInterval"
                  metrics:
                    description: The game's metrics, by name.
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
                required:
                  - distribution
                  - regret
                additionalProperties: false
          required:
            - goal
            - gameId
            - jobId
            - jobStatus
            - achievedEpsilon
            - delta
            - asymptotic
          additionalProperties: {}
        - type: object
          properties:
            goal:
              type: string
              const: ranking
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
            refuted:
              description: Set once samples have disproved an assumption. Estimates are then
                kept, and no bound holds.
              type: string
            note:
              description: What to know before relying on the answer, such as that it is not
                final.
              type: string
            design:
              type: string
            atEquilibrium:
              description: "In a game with metrics: welfare and each metric, bounded over
                every equilibrium."
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
            summary:
              type: string
              description: What is proved, as a sentence.
            proved:
              type: boolean
              description: True once ε is reached or, with no ε, every rival is ruled out.
            player:
              type: string
            top:
              type: array
              items:
                type: string
              description: The best in order, or until that is `proved` the leaders by the
                estimates.
            items:
              type: array
              items:
                type: object
                properties:
                  strategy:
                    type: string
                  score:
                    $ref: "#/components/schemas/LikelyInterval"
                  rank:
                    $ref: "#/components/schemas/LikelyInterval"
                required:
                  - strategy
                  - score
                  - rank
                additionalProperties: false
            designs:
              type: array
              items:
                type: object
                properties:
                  design:
                    type: string
                  atEquilibrium:
                    description: "In a game with metrics: welfare and each metric, bounded over
                      every equilibrium."
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
                  summary:
                    type: string
                    description: What is proved, as a sentence.
                  proved:
                    type: boolean
                    description: True once ε is reached or, with no ε, every rival is ruled out.
                  player:
                    type: string
                  top:
                    type: array
                    items:
                      type: string
                    description: The best in order, or until that is `proved` the leaders by the
                      estimates.
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        strategy:
                          type: string
                        score:
                          $ref: "#/components/schemas/LikelyInterval"
                        rank:
                          $ref: "#/components/schemas/LikelyInterval"
                      required:
                        - strategy
                        - score
                        - rank
                      additionalProperties: false
                required:
                  - summary
                  - proved
                  - player
                  - top
                  - items
                additionalProperties: false
          required:
            - goal
            - gameId
            - jobId
            - jobStatus
            - achievedEpsilon
            - delta
            - asymptotic
          additionalProperties: {}
        - type: object
          properties:
            goal:
              type: string
              const: challenge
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
            refuted:
              description: Set once samples have disproved an assumption. Estimates are then
                kept, and no bound holds.
              type: string
            note:
              description: What to know before relying on the answer, such as that it is not
                final.
              type: string
            design:
              type: string
            atEquilibrium:
              description: "In a game with metrics: welfare and each metric, bounded over
                every equilibrium."
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
            summary:
              type: string
              description: The verdict, as a sentence.
            challenger:
              type: string
            champion:
              type: string
            better:
              description: True promises an advantage above 0, and false one below ε. null
                while it is undecided.
              type:
                - boolean
                - "null"
            advantage:
              description: The challenger's expected utility less the champion's, over both
                seatings.
              $ref: "#/components/schemas/LikelyInterval"
            elo:
              description: The same in Elo points, in a game with a range and a constant sum.
              $ref: "#/components/schemas/LikelyInterval"
            designs:
              type: array
              items:
                type: object
                properties:
                  design:
                    type: string
                  atEquilibrium:
                    description: "In a game with metrics: welfare and each metric, bounded over
                      every equilibrium."
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
                  summary:
                    type: string
                    description: The verdict, as a sentence.
                  challenger:
                    type: string
                  champion:
                    type: string
                  better:
                    description: True promises an advantage above 0, and false one below ε. null
                      while it is undecided.
                    type:
                      - boolean
                      - "null"
                  advantage:
                    description: The challenger's expected utility less the champion's, over both
                      seatings.
                    $ref: "#/components/schemas/LikelyInterval"
                  elo:
                    description: The same in Elo points, in a game with a range and a constant sum.
                    $ref: "#/components/schemas/LikelyInterval"
                required:
                  - summary
                  - challenger
                  - champion
                  - better
                  - advantage
                additionalProperties: false
          required:
            - goal
            - gameId
            - jobId
            - jobStatus
            - achievedEpsilon
            - delta
            - asymptotic
          additionalProperties: {}
        - type: object
          properties:
            goal:
              type: string
              const: best-design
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
            refuted:
              description: Set once samples have disproved an assumption. Estimates are then
                kept, and no bound holds.
              type: string
            note:
              description: What to know before relying on the answer, such as that it is not
                final.
              type: string
            design:
              type: string
              description: The winner or, while `proved` is false, the leader by the
                estimates.
            atEquilibrium:
              description: "In a game with metrics: welfare and each metric, bounded over
                every equilibrium."
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/LikelyInterval"
            proved:
              type: boolean
              description: True if the job reached its `epsilon` or, with none, ruled out
                every rival.
            concept:
              type: string
              enum:
                - found
                - pure
                - correlated
              description: "`found`: one equilibrium, in which the seats of a player play
                alike. `pure`: every pure one, or every correlated one where
                there is none. `correlated`: every equilibrium, pure, mixed or
                correlated."
            items:
              type: array
              items:
                type: object
                properties:
                  design:
                    type: string
                  value:
                    description: The metric. Its bounds hold at the item's `play`, or else at every
                      equilibrium of its `concept`. `likely` includes the doubt
                      about that play.
                    $ref: "#/components/schemas/LikelyInterval"
                  ruledOut:
                    type: boolean
                    description: True when another design is certainly better, at the equilibria
                      that are covered.
                  queries:
                    type: number
                  concept:
                    type: string
                    enum:
                      - found
                      - pure
                      - correlated
                    description: Under `pure`, it is `correlated` until the design is shown to have
                      a pure equilibrium.
                  play:
                    description: "Under `found`: the play at which the design is judged."
                    type: array
                    items:
                      type: array
                      items:
                        type: object
                        properties:
                          strategy:
                            anyOf:
                              - type: string
                              - type: number
                              - type: object
                                propertyNames:
                                  type: string
                                additionalProperties:
                                  type: number
                            description: A strategy as the simulator gets it.
                          probability:
                            type: number
                            minimum: 0
                        required:
                          - strategy
                          - probability
                        additionalProperties: false
                  regret:
                    description: "Under `found`: the most that a seat gains by leaving that play."
                    $ref: "#/components/schemas/LikelyInterval"
                  deviations:
                    description: For each player, the strategies that `regret` was tested against.
                    type: array
                    items:
                      type: integer
                      minimum: -9007199254740991
                      maximum: 9007199254740991
                  untested:
                    description: Less than this share of any interval or box gains more than
                      `regret.upper`.
                    type: number
                  otherPlay:
                    description: "Under `found`: where a second search ended, if the metric's
                      estimate there would change the winner."
                    type: object
                    properties:
                      play:
                        type: array
                        items:
                          type: array
                          items:
                            type: object
                            properties:
                              strategy:
                                anyOf:
                                  - type: string
                                  - type: number
                                  - type: object
                                    propertyNames:
                                      type: string
                                    additionalProperties:
                                      type: number
                                description: A strategy as the simulator gets it.
                              probability:
                                type: number
                                minimum: 0
                            required:
                              - strategy
                              - probability
                            additionalProperties: false
                        description: For each player, the strategies that it uses, with their
                          probabilities.
                      value:
                        type: number
                    required:
                      - play
                      - value
                    additionalProperties: false
                  equilibria:
                    description: "Under `pure`: the best and the worst of its likely pure
                      equilibria."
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
                        regret:
                          $ref: "#/components/schemas/Interval"
                      required:
                        - profile
                        - value
                        - regret
                      additionalProperties: false
                required:
                  - design
                  - value
                  - ruledOut
                  - queries
                  - concept
                additionalProperties: false
            designs:
              type: array
              items:
                type: object
                properties:
                  design:
                    type: string
                    description: The winner or, while `proved` is false, the leader by the
                      estimates.
                  atEquilibrium:
                    description: "In a game with metrics: welfare and each metric, bounded over
                      every equilibrium."
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/LikelyInterval"
                  proved:
                    type: boolean
                    description: True if the job reached its `epsilon` or, with none, ruled out
                      every rival.
                  concept:
                    type: string
                    enum:
                      - found
                      - pure
                      - correlated
                    description: "`found`: one equilibrium, in which the seats of a player play
                      alike. `pure`: every pure one, or every correlated one
                      where there is none. `correlated`: every equilibrium,
                      pure, mixed or correlated."
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        design:
                          type: string
                        value:
                          description: The metric. Its bounds hold at the item's `play`, or else at every
                            equilibrium of its `concept`. `likely` includes the
                            doubt about that play.
                          $ref: "#/components/schemas/LikelyInterval"
                        ruledOut:
                          type: boolean
                          description: True when another design is certainly better, at the equilibria
                            that are covered.
                        queries:
                          type: number
                        concept:
                          type: string
                          enum:
                            - found
                            - pure
                            - correlated
                          description: Under `pure`, it is `correlated` until the design is shown to have
                            a pure equilibrium.
                        play:
                          description: "Under `found`: the play at which the design is judged."
                          type: array
                          items:
                            type: array
                            items:
                              type: object
                              properties:
                                strategy:
                                  anyOf:
                                    - type: string
                                    - type: number
                                    - type: object
                                      propertyNames:
                                        type: string
                                      additionalProperties:
                                        type: number
                                  description: A strategy as the simulator gets it.
                                probability:
                                  type: number
                                  minimum: 0
                              required:
                                - strategy
                                - probability
                              additionalProperties: false
                        regret:
                          description: "Under `found`: the most that a seat gains by leaving that play."
                          $ref: "#/components/schemas/LikelyInterval"
                        deviations:
                          description: For each player, the strategies that `regret` was tested against.
                          type: array
                          items:
                            type: integer
                            minimum: -9007199254740991
                            maximum: 9007199254740991
                        untested:
                          description: Less than this share of any interval or box gains more than
                            `regret.upper`.
                          type: number
                        otherPlay:
                          description: "Under `found`: where a second search ended, if the metric's
                            estimate there would change the winner."
                          type: object
                          properties:
                            play:
                              type: array
                              items:
                                type: array
                                items:
                                  type: object
                                  properties:
                                    strategy:
                                      anyOf:
                                        - type: string
                                        - type: number
                                        - type: object
                                          propertyNames:
                                            type: string
                                          additionalProperties:
                                            type: number
                                      description: A strategy as the simulator gets it.
                                    probability:
                                      type: number
                                      minimum: 0
                                  required:
                                    - strategy
                                    - probability
                                  additionalProperties: false
                              description: For each player, the strategies that it uses, with their
                                probabilities.
                            value:
                              type: number
                          required:
                            - play
                            - value
                          additionalProperties: false
                        equilibria:
                          description: "Under `pure`: the best and the worst of its likely pure
                            equilibria."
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
                              regret:
                                $ref: "#/components/schemas/Interval"
                            required:
                              - profile
                              - value
                              - regret
                            additionalProperties: false
                      required:
                        - design
                        - value
                        - ruledOut
                        - queries
                        - concept
                      additionalProperties: false
                required:
                  - design
                  - proved
                  - concept
                  - items
                additionalProperties: false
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
          description: The likely cost of the goal, whatever the budget, from the samples
            of the job that is continued.
          type: number
        expectedRange:
          description: Where the cost will probably lie. The high end is null if the
            samples cannot tell. No budget cuts it.
          type: array
          items:
            type: number
          minItems: 2
          maxItems: 2
        expectedSeconds:
          description: The likely time, at the speed of that job.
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
                type: array
                items:
                  type: string
                  minLength: 1
                  maxLength: 500
              interval:
                description: The range of its numbers, if it has no list. Giving `from` and `to`
                  sets it.
                type: array
                items:
                  type: number
                  minimum: -1e+100
                  maximum: 1e+100
                minItems: 2
                maxItems: 2
              parameters:
                description: "In place of `strategies`: the range of each parameter. The
                  simulator gets an object with a number for each."
                type: object
                propertyNames:
                  type: string
                  minLength: 1
                  maxLength: 500
                additionalProperties:
                  type: array
                  items:
                    type: number
                    minimum: -1e+100
                    maximum: 1e+100
                  minItems: 2
                  maxItems: 2
              numeric:
                description: True if the strategies stand for numbers. Giving numbers sets it.
                type: boolean
              distinct:
                description: True if its seats never hold the same strategy.
                type: boolean
            required:
              - name
              - count
              - strategies
            additionalProperties: false
        range:
          type: array
          items:
            type: number
            minimum: -1e+100
            maximum: 1e+100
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
                items:
                  type: number
                  minimum: -1e+100
                  maximum: 1e+100
                minItems: 2
                maxItems: 2
                description: "`[low, high]`: no single value lies outside it."
            required:
              - name
            additionalProperties: false
          description: Outcomes that are nobody's utility, such as revenue.
        designs:
          minItems: 1
          maxItems: 200
          type: array
          items:
            type: object
            properties:
              name:
                type: string
                minLength: 1
                maxLength: 500
              params:
                description: Laid over the simulator's.
                type: object
                propertyNames:
                  type: string
                additionalProperties: {}
            required:
              - name
            additionalProperties: false
          description: Versions of the rules, such as fees or patches.
        constantSum:
          type: number
          description: "The total of all seats' utilities in every run: 1 for win and
            loss, 0 for zero-sum."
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
              type: number
            note:
              description: What its estimates and bounds assume.
              type: string
          required:
            - delta
            - bound
            - observations
          additionalProperties: false
        lastFile:
          type: object
          properties:
            added:
              type: number
              description: The matches or samples that the game gained.
            repeated:
              type: number
              description: Those of earlier files whose place it took.
            unfinished:
              type: number
              description: The games without a result, which do not count.
            notes:
              type: array
              items:
                type: string
              description: How it was read.
            examples:
              description: A log's first three matches, as sentences.
              type: array
              items:
                type: string
            newNames:
              description: The strategies that an append brought.
              type: array
              items:
                type: string
          required:
            - added
            - repeated
            - unfinished
            - notes
          additionalProperties: false
          description: What became of the last log or matrix that was imported or appended.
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
            start:
              description: A mix or a play to begin from. If it meets ε, the job only
                certifies it.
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
                - type: array
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        strategy:
                          anyOf:
                            - type: string
                            - type: number
                            - type: object
                              propertyNames:
                                type: string
                              additionalProperties:
                                type: number
                          description: A strategy as the simulator gets it.
                        probability:
                          type: number
                          minimum: 0
                      required:
                        - strategy
                        - probability
                      additionalProperties: false
                  description: For each player, the strategies that it uses, with their
                    probabilities.
            untested:
              description: "The share of each interval or box that the bound may leave out:
                0.05 by default. A small budget raises it, unless it is given
                with `epsilon`. The job warns if it raises one that was given."
              type: number
              minimum: 0.001
              maximum: 0.5
          required:
            - type
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: regret
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
            mix:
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
                - type: array
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        strategy:
                          anyOf:
                            - type: string
                            - type: number
                            - type: object
                              propertyNames:
                                type: string
                              additionalProperties:
                                type: number
                          description: A strategy as the simulator gets it.
                        probability:
                          type: number
                          minimum: 0
                      required:
                        - strategy
                        - probability
                      additionalProperties: false
                  description: For each player, the strategies that it uses, with their
                    probabilities.
            untested:
              description: "The share of each interval or box that the bound may leave out:
                0.05 by default. A small budget raises it, unless it is given
                with `epsilon`. The job warns if it raises one that was given."
              type: number
              minimum: 0.001
              maximum: 0.5
          required:
            - type
            - mix
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: welfare
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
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
                - type: number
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
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
            player:
              type: string
              description: A player's name.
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
        - type: object
          properties:
            type:
              type: string
              const: ranking
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
            top:
              description: How many of the best to find. Without it, the whole order.
              type: integer
              minimum: 1
              maximum: 9007199254740991
            player:
              description: Whose strategies to rank. Required if the game has several players.
              type: string
          required:
            - type
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: challenge
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
            challenger:
              type: string
            champion:
              type: string
            elo:
              description: "In place of ε: `better: true` promises a lead above the first, and
                `false` one below the second."
              type: array
              items:
                type: number
                minimum: -1000
                maximum: 1000
              minItems: 2
              maxItems: 2
          required:
            - type
            - challenger
            - champion
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: best-design
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
            metric:
              type: string
              description: A metric's name, or `welfare`. The job's `epsilon` is in its units.
            extreme:
              default: max
              type: string
              enum:
                - max
                - min
            concept:
              default: found
              type: string
              enum:
                - found
                - pure
                - correlated
              description: "`found`: one equilibrium, in which the seats of a player play
                alike. `pure`: every pure one, or every correlated one where
                there is none. `correlated`: every equilibrium, pure, mixed or
                correlated."
            tolerance:
              description: The regret that still counts as an equilibrium. Under `found`,
                every play must be proved to have no more. Under `pure` it is by
                default a thousandth of the spread of a design's estimated
                utilities.
              type: number
              exclusiveMinimum: 0
            untested:
              description: "The share of each interval or box that the bound may leave out:
                0.05 by default. A small budget raises it, unless it is given
                with `epsilon`. The job warns if it raises one that was given."
              type: number
              minimum: 0.001
              maximum: 0.5
          required:
            - type
            - metric
            - extreme
            - concept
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
            start:
              description: A mix or a play to begin from. If it meets ε, the job only
                certifies it.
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
                - type: array
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        strategy:
                          anyOf:
                            - type: string
                            - type: number
                            - type: object
                              propertyNames:
                                type: string
                              additionalProperties:
                                type: number
                          description: A strategy as the simulator gets it.
                        probability:
                          type: number
                          minimum: 0
                      required:
                        - strategy
                        - probability
                      additionalProperties: false
                  description: For each player, the strategies that it uses, with their
                    probabilities.
            untested:
              description: "The share of each interval or box that the bound may leave out:
                0.05 by default. A small budget raises it, unless it is given
                with `epsilon`. The job warns if it raises one that was given."
              type: number
              minimum: 0.001
              maximum: 0.5
          required:
            - type
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: regret
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
            mix:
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
                - type: array
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        strategy:
                          anyOf:
                            - type: string
                            - type: number
                            - type: object
                              propertyNames:
                                type: string
                              additionalProperties:
                                type: number
                          description: A strategy as the simulator gets it.
                        probability:
                          type: number
                          minimum: 0
                      required:
                        - strategy
                        - probability
                      additionalProperties: false
                  description: For each player, the strategies that it uses, with their
                    probabilities.
            untested:
              description: "The share of each interval or box that the bound may leave out:
                0.05 by default. A small budget raises it, unless it is given
                with `epsilon`. The job warns if it raises one that was given."
              type: number
              minimum: 0.001
              maximum: 0.5
          required:
            - type
            - mix
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: welfare
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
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
                - type: number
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
          required:
            - type
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: maximin
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
            player:
              type: string
              description: A player's name.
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
        - type: object
          properties:
            type:
              type: string
              const: ranking
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
            top:
              description: How many of the best to find. Without it, the whole order.
              type: integer
              minimum: 1
              maximum: 9007199254740991
            player:
              description: Whose strategies to rank. Required if the game has several players.
              type: string
          required:
            - type
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: challenge
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
            challenger:
              type:
                - string
                - number
            champion:
              type:
                - string
                - number
            elo:
              description: "In place of ε: `better: true` promises a lead above the first, and
                `false` one below the second."
              type: array
              items:
                type: number
                minimum: -1000
                maximum: 1000
              minItems: 2
              maxItems: 2
          required:
            - type
            - challenger
            - champion
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: best-design
            metrics:
              description: Metrics that must also be known at the answer, each to its own
                tolerance.
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: number
                exclusiveMinimum: 0
            metric:
              type: string
              description: A metric's name, or `welfare`. The job's `epsilon` is in its units.
            extreme:
              default: max
              type: string
              enum:
                - max
                - min
            concept:
              default: found
              type: string
              enum:
                - found
                - pure
                - correlated
              description: "`found`: one equilibrium, in which the seats of a player play
                alike. `pure`: every pure one, or every correlated one where
                there is none. `correlated`: every equilibrium, pure, mixed or
                correlated."
            tolerance:
              description: The regret that still counts as an equilibrium. Under `found`,
                every play must be proved to have no more. Under `pure` it is by
                default a thousandth of the spread of a design's estimated
                utilities.
              type: number
              exclusiveMinimum: 0
            untested:
              description: "The share of each interval or box that the bound may leave out:
                0.05 by default. A small budget raises it, unless it is given
                with `epsilon`. The job warns if it raises one that was given."
              type: number
              minimum: 0.001
              maximum: 0.5
          required:
            - type
            - metric
          additionalProperties: false
      description: What must be known when the job ends.
    GoalListing:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        hint:
          type: string
          description: Helps to choose the goal.
      required:
        - type
        - title
        - hint
      additionalProperties: false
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
        labels:
          description: Your own notes on the job. They change nothing, and come back with
            it.
          type: object
          propertyNames:
            type: string
            maxLength: 100
          additionalProperties:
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
          type: string
          enum:
            - psp
            - global
            - no-regret
            - search
            - race
          description: The one that the job named, or that was chosen for it.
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
        maxQueries:
          description: A budget of new queries that is never exceeded.
          type: integer
          minimum: 1
          maximum: 9007199254740991
        continueFrom:
          description: An ended job whose seed and samples this one takes over.
          type: string
        assumeUnchanged:
          description: Your word that the simulator still plays the same game, even if
            stored seeds now give other answers.
          type: boolean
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
        title:
          type: string
          description: The goal's name in plain words.
        promise:
          description: What will hold once the job has reached its `epsilon`.
          type: string
        guarantee:
          description: What holds now, as a sentence. Absent while nothing is proved.
          type: string
        hasTable:
          type: boolean
          description: Whether it keeps a table of samples, which queries can read.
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
        checkQueries:
          type: number
          description: Queries that only checked the simulator. They are not in queries or
            maxQueries.
        aheadQueries:
          type: number
          description: Queries drawn ahead to keep slots busy, and not used. They are not
            in queries, but count in maxQueries.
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
          description: True once the simulator has been seen to give the same answers for
            the same seeds.
        notice:
          description: What a running job is waiting for.
          type: string
        warnings:
          type: array
          items:
            type: string
        refuted:
          description: Set once samples have disproved an assumption. Estimates are then
            kept, and no bound holds.
          type: string
        error:
          $ref: "#/components/schemas/Problem"
        createdAt:
          type: string
        endedAt:
          type: string
        goal:
          $ref: "#/components/schemas/Goal"
      required:
        - id
        - gameId
        - delta
        - seed
        - algorithm
        - bound
        - beta
        - keepSamples
        - title
        - hasTable
        - status
        - queries
        - checkQueries
        - aheadQueries
        - conditions
        - achievedEpsilon
        - progress
        - asymptotic
        - repeatable
        - warnings
        - createdAt
        - goal
      additionalProperties: false
    Lease:
      type: object
      properties:
        id:
          type: string
        expiresAt:
          type: string
          description: When the work is offered again, unless the lease is renewed or
            answered first.
        leaseMs:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: How long the lease lasts, for a taker whose clock differs from the
            service's.
        players:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              count:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              interval:
                type: array
                items:
                  type: number
            required:
              - name
              - count
            additionalProperties: false
          description: Whose the seats are, in order.
        tag:
          description: The simulator's `tag`.
          type: string
        metrics:
          type: array
          items:
            type: string
          description: The names of the game's metrics, in the order that a result gives
            them.
        params:
          type: object
          propertyNames:
            type: string
          additionalProperties: {}
        batch:
          type: array
          items:
            type: object
            properties:
              profile:
                type: array
                items:
                  anyOf:
                    - type: string
                    - type: number
                    - type: object
                      propertyNames:
                        type: string
                      additionalProperties:
                        type: number
                  description: A strategy as the simulator gets it.
              seeds:
                type: array
                items:
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
            required:
              - profile
              - seeds
            additionalProperties: false
      required:
        - id
        - expiresAt
        - leaseMs
        - players
        - metrics
        - params
        - batch
      additionalProperties: false
    LeaseResultsInput:
      type: object
      properties:
        utilities:
          type: array
          items:
            type: array
            items:
              anyOf:
                - type: array
                  items:
                    type: number
                - type: "null"
          description: For each entry of the batch and each of its seeds, a utility per
            seat.
        metrics:
          description: Likewise a value per metric, in the game's order.
          type: array
          items:
            type: array
            items:
              anyOf:
                - type: array
                  items:
                    type: number
                - type: "null"
      required:
        - utilities
      additionalProperties: {}
    LikelyInterval:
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
        likely:
          type: array
          items:
            type:
              - number
              - "null"
          minItems: 2
          maxItems: 2
          description: The plain asymptotic interval for this one number, at level δ. It
            is no part of the guarantee.
      required:
        - estimate
        - lower
        - upper
        - likely
      additionalProperties: false
      description: A number with its guaranteed bounds, and where it likely lies.
    LikelyIntervalInput:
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
        likely:
          type: array
          items:
            type:
              - number
              - "null"
          minItems: 2
          maxItems: 2
          description: The plain asymptotic interval for this one number, at level δ. It
            is no part of the guarantee.
      required:
        - estimate
        - lower
        - upper
        - likely
      description: A number with its guaranteed bounds, and where it likely lies.
    Preview:
      type: object
      properties:
        format:
          type: string
          enum:
            - nfg
            - csv
            - jsonl
            - pgn
            - gameanalysis
        shape:
          description: Absent for a format that has only one.
          type: string
          enum:
            - log
            - matrix
        columns:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              role:
                type: string
                enum:
                  - seat
                  - utility
                  - result
                  - winner
                  - loser
                  - score
                  - wins
                  - losses
                  - draws
                  - matches
                  - count
                  - metric
                  - design
                  - group
                  - match
                  - place
                  - ignored
                description: "`ignored` too while the columns could not be told apart."
              values:
                type: array
                items:
                  type: string
                description: Its first few different values.
            required:
              - name
              - role
              - values
            additionalProperties: false
        options:
          type: object
          propertyNames:
            type: string
          additionalProperties:
            type: string
          description: The import's options that say how the columns were read.
        kind:
          type: string
          enum:
            - known
            - observed
        players:
          minItems: 1
          maxItems: 1000
          type: array
          items: {}
        observations:
          type: number
        unfinished:
          type: number
        notes:
          type: array
          items:
            type: string
        examples:
          description: A log's first three matches, as sentences.
          type: array
          items:
            type: string
        problem:
          description: Why an import with these options would be refused.
          type: object
          properties:
            code:
              type: string
              enum:
                - invalid
                - unauthorized
                - forbidden
                - not-found
                - conflict
                - gone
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
            cause:
              type: string
              description: The detail, without its advice on options.
            option:
              description: The option that settles it.
              type: string
            choices:
              description: "Where a file could mean several things: each meaning, with the
                options to add for it."
              type: array
              items:
                type: object
                properties:
                  label:
                    type: string
                  options:
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      type: string
                required:
                  - label
                  - options
                additionalProperties: false
          required:
            - code
            - detail
            - cause
          additionalProperties: false
      required:
        - format
        - columns
        - options
        - notes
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
            - gone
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
          description: The field, the cause and the fix.
        remedy:
          description: A name for the next step, such as `widen-range`.
          type: string
        hint:
          description: The request that takes the next step.
          type: string
        fields:
          description: Each wrong field, by its path, such as `players[0].name`.
          type: array
          items:
            type: object
            properties:
              field:
                type: string
              message:
                type: string
            required:
              - field
              - message
            additionalProperties: false
        choices:
          description: "Where a file could mean several things: each meaning, with the
            options to add for it."
          type: array
          items:
            type: object
            properties:
              label:
                type: string
              options:
                type: object
                propertyNames:
                  type: string
                additionalProperties:
                  type: string
            required:
              - label
              - options
            additionalProperties: false
      required:
        - type
        - title
        - status
        - code
        - detail
      additionalProperties: false
      description: An error (RFC 9457).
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
            - gone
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
          description: The field, the cause and the fix.
        remedy:
          description: A name for the next step, such as `widen-range`.
          type: string
        hint:
          description: The request that takes the next step.
          type: string
        fields:
          description: Each wrong field, by its path, such as `players[0].name`.
          type: array
          items:
            type: object
            properties:
              field:
                type: string
              message:
                type: string
            required:
              - field
              - message
        choices:
          description: "Where a file could mean several things: each meaning, with the
            options to add for it."
          type: array
          items:
            type: object
            properties:
              label:
                type: string
              options:
                type: object
                propertyNames:
                  type: string
                additionalProperties:
                  type: string
            required:
              - label
              - options
      required:
        - type
        - title
        - status
        - code
        - detail
      description: An error (RFC 9457).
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
            failures:
              description: Your statement that whether a query fails does not depend on its
                outcome. A simulator that ignores seeds is retried only with it.
              type: string
              const: independent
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
            failures:
              description: Your statement that whether a query fails does not depend on its
                outcome. A simulator that ignores seeds is retried only with it.
              type: string
              const: independent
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
        - type: object
          properties:
            type:
              type: string
              const: external
            params:
              description: Sent to the simulator with every batch.
              type: object
              propertyNames:
                type: string
              additionalProperties: {}
            failures:
              description: Your statement that whether a query fails does not depend on its
                outcome. A simulator that ignores seeds is retried only with it.
              type: string
              const: independent
            leaseMs:
              description: "How long a taker may hold work without renewing its lease: 10
                minutes by default."
              type: integer
              minimum: 1
              maximum: 604800000
            tag:
              description: Your own note of which code answers it. The service only stores it;
                the Python client resumes by it.
              type: string
              maxLength: 1000
          required:
            - type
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
    SimulatorReport:
      type: object
      properties:
        ok:
          type: boolean
          description: False if a job would fail on it.
        seats:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        queries:
          type: number
        profiles:
          type:
            - number
            - "null"
        profilesTried:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        firstReplySeconds:
          type: number
        queriesPerSecond:
          type: number
        utilities:
          type: object
          properties:
            observed:
              type: array
              items:
                type: number
              minItems: 2
              maxItems: 2
              description: The least and the greatest value that was seen.
            declared:
              type: array
              items:
                type: number
              minItems: 2
              maxItems: 2
            fits:
              type: boolean
          required:
            - observed
            - fits
          additionalProperties: false
        metrics:
          type: object
          propertyNames:
            type: string
          additionalProperties:
            type: object
            properties:
              observed:
                type: array
                items:
                  type: number
                minItems: 2
                maxItems: 2
                description: The least and the greatest value that was seen.
              declared:
                type: array
                items:
                  type: number
                minItems: 2
                maxItems: 2
              fits:
                type: boolean
            required:
              - observed
              - fits
            additionalProperties: false
        noisy:
          description: Whether values vary with the seed. Absent if no profile was tried
            twice.
          type: boolean
        honoursSeeds:
          type: boolean
        repeated:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: The queries that were asked again.
        changed:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: Those of them that gave other values.
        checkQueries:
          type: number
          description: The queries of the checks that a job makes too.
        refuted:
          description: Why its samples are not independent, if they are not.
          type: string
      required:
        - ok
        - seats
        - queries
        - profiles
        - profilesTried
        - firstReplySeconds
        - queriesPerSecond
        - utilities
        - metrics
        - honoursSeeds
        - repeated
        - changed
        - checkQueries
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
      operationId: getHealth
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
      operationId: getMetrics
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
                  description: Required, except with `extends` or a builtin simulator, which
                    supply them.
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
                        anyOf:
                          - maxItems: 10000
                            type: array
                            items:
                              anyOf:
                                - type: string
                                  minLength: 1
                                  maxLength: 500
                                - type: number
                                  minimum: -1e+100
                                  maximum: 1e+100
                          - type: object
                            properties:
                              from:
                                type: number
                                minimum: -1e+100
                                maximum: 1e+100
                              to:
                                type: number
                                minimum: -1e+100
                                maximum: 1e+100
                              step:
                                type: number
                                exclusiveMinimum: 0
                            required:
                              - from
                              - to
                            additionalProperties: false
                        description: Names, numbers, a grid of numbers, or with no `step` an interval.
                          The simulator gets numbers as numbers; replies write
                          them as text.
                      interval:
                        description: The range of its numbers, if it has no list. Giving `from` and `to`
                          sets it.
                        type: array
                        items:
                          type: number
                          minimum: -1e+100
                          maximum: 1e+100
                        minItems: 2
                        maxItems: 2
                      parameters:
                        description: "In place of `strategies`: the range of each parameter. The
                          simulator gets an object with a number for each."
                        type: object
                        propertyNames:
                          type: string
                          minLength: 1
                          maxLength: 500
                        additionalProperties:
                          type: array
                          items:
                            type: number
                            minimum: -1e+100
                            maximum: 1e+100
                          minItems: 2
                          maxItems: 2
                      numeric:
                        description: True if the strategies stand for numbers. Giving numbers sets it.
                        type: boolean
                      distinct:
                        description: True if its seats never hold the same strategy.
                        type: boolean
                    required:
                      - name
                    additionalProperties: false
                range:
                  type: array
                  items:
                    type: number
                    minimum: -1e+100
                    maximum: 1e+100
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
                        items:
                          type: number
                          minimum: -1e+100
                          maximum: 1e+100
                        minItems: 2
                        maxItems: 2
                        description: "`[low, high]`: no single value lies outside it."
                    required:
                      - name
                    additionalProperties: false
                  description: Outcomes that are nobody's utility, such as revenue.
                constantSum:
                  type: number
                  description: "The total of all seats' utilities in every run: 1 for win and
                    loss, 0 for zero-sum."
                designs:
                  minItems: 1
                  maxItems: 200
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        minLength: 1
                        maxLength: 500
                      params:
                        description: Laid over the simulator's.
                        type: object
                        propertyNames:
                          type: string
                        additionalProperties: {}
                    required:
                      - name
                    additionalProperties: false
                  description: Versions of the rules, such as fees or patches.
                simulator:
                  $ref: "#/components/schemas/SimulatorInput"
                payoffs:
                  description: "A known game: `payoffs[i][j]…[k]` is the array of all players'
                    utilities."
                  type: array
                  items: {}
                extends:
                  description: "The id of a game that this one repairs or enlarges: with more
                    strategies, wider ranges or another simulator."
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
      operationId: createGame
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
      operationId: listGames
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
      operationId: getGame
    patch:
      summary: Rename a game
      tags: *a1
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
              required:
                - name
              additionalProperties: false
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
      operationId: updateGame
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
      operationId: deleteGame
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
              - jsonl
              - pgn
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
            type: string
          in: query
          name: encoding
          required: false
          description: The encoding of the text, such as `windows-1252`. UTF-8 by default.
        - schema:
            type: string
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
            type: number
          in: query
          name: constantSum
          required: false
          description: The total of all seats' utilities in every row. A log of wins and
            losses has 1 without asking.
        - schema:
            type: string
            minLength: 1
          in: query
          name: by
          required: false
          description: "Logs: makes a design of each value in this column."
        - schema:
            type: string
          in: query
          name: metrics
          required: false
          description: "Logs: the columns of metrics with their ranges, as
            `price:0,20;share:0,1`."
        - schema:
            type: boolean
          in: query
          name: exact
          required: false
          description: The file holds the true payoffs of every profile, and gives a known
            game.
        - schema:
            type: string
          in: query
          name: strategies
          required: false
          description: "Logs: `row:dare,yield` lists a player's strategies, with those
            that have no rows yet."
        - schema:
            type: string
          in: query
          name: seats
          required: false
          description: "Logs: `deck:first,second` makes those columns the seats of one
            player. Separate players by `;`."
        - schema:
            type: string
            minLength: 1
          in: query
          name: result
          required: false
          description: "Logs: the column that names the winner, or holds a result such as
            `1-0`."
        - schema:
            type: string
            minLength: 1
          in: query
          name: loser
          required: false
          description: "Logs: the column of losers, where `result` names the winners and
            there are no seats."
        - schema:
            type: string
          in: query
          name: scores
          required: false
          description: "Logs: the columns of the two scores, in the order of the seats.
            The higher one wins."
        - schema:
            type: string
          in: query
          name: totals
          required: false
          description: "Logs: the columns that count the first seat's wins, losses and
            perhaps draws. They may be one-hot."
        - schema:
            type: string
          in: query
          name: places
          required: false
          description: "Logs: the columns that name who came first, second and so on."
        - schema:
            type: string
          in: query
          name: match
          required: false
          description: "Logs with a row for each entrant: the columns that tell the
            matches apart."
        - schema:
            type: string
            minLength: 1
          in: query
          name: entrant
          required: false
          description: "Such logs: the column of the entrant's name."
        - schema:
            type: string
            minLength: 1
          in: query
          name: place
          required: false
          description: "Such logs: the column of its place, where lower is better."
        - schema:
            type: string
            minLength: 1
          in: query
          name: points
          required: false
          description: "Such logs: the column of its points, where higher is better."
        - schema:
            type: string
            minLength: 1
          in: query
          name: payoff
          required: false
          description: "Such logs: the column of its own utility."
        - schema:
            type: string
          in: query
          name: codes
          required: false
          description: "Logs: the results that mean that the first seat won, that the
            second did, and perhaps a draw."
        - schema:
            type: string
            enum:
              - draw
              - skip
              - last
          in: query
          name: blank
          required: false
          description: "Logs: whether an empty result is a draw, does not count, or in
            placements is the last place."
        - schema:
            type: string
            minLength: 1
          in: query
          name: count
          required: false
          description: "Logs: the column that says how many matches a row stands for."
        - schema:
            type: string
            minLength: 1
          in: query
          name: group
          required: false
          description: "Logs: rows with one value in this column are one sample together.
            `none`: rows are independent."
        - schema:
            type: string
            enum:
              - average
          in: query
          name: drift
          required: false
          description: "Logs: accepts means that change along the rows. Replies then speak
            of the average over the period."
        - schema:
            type: string
          in: query
          name: same
          required: false
          description: "Logs: `Name:Other spelling` makes them one strategy. Separate
            strategies by `;`."
        - schema:
            type: string
            enum:
              - keep
              - ignore
          in: query
          name: seating
          required: false
          description: "Logs: `ignore` says that the order of a player's columns is no
            seating, so that all rows weigh the same."
        - schema:
            type: string
            enum:
              - once
              - twice
          in: query
          name: listed
          required: false
          description: "Logs: whether each match is listed `once`, or in a league `twice`,
            from both sides."
        - schema:
            type: string
          in: query
          name: ignore
          required: false
          description: "Logs: columns that mean nothing here, separated by commas."
        - schema:
            type: string
            enum:
              - point
              - comma
          in: query
          name: decimal
          required: false
          description: "Logs: the decimal mark, if numbers have thousands marks."
        - schema:
            type: string
            enum:
              - ignore
              - keep
          in: query
          name: letterCase
          required: false
          description: "Logs: whether strategies that differ only in letter case are one
            (`ignore`) or two (`keep`)."
        - schema:
            type: string
            enum:
              - utilities
              - wins
          in: query
          name: cells
          required: false
          description: "A matchup matrix: whether a cell is the row's utility against the
            column, or counts its wins."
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
      operationId: importGame
  /v1/games/preview:
    post:
      summary: Show how a file would be imported
      tags: *a2
      description: It stores nothing, and answers 200 also for a file that an import
        would refuse.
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
              - jsonl
              - pgn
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
            type: string
          in: query
          name: encoding
          required: false
          description: The encoding of the text, such as `windows-1252`. UTF-8 by default.
        - schema:
            type: string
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
            type: number
          in: query
          name: constantSum
          required: false
          description: The total of all seats' utilities in every row. A log of wins and
            losses has 1 without asking.
        - schema:
            type: string
            minLength: 1
          in: query
          name: by
          required: false
          description: "Logs: makes a design of each value in this column."
        - schema:
            type: string
          in: query
          name: metrics
          required: false
          description: "Logs: the columns of metrics with their ranges, as
            `price:0,20;share:0,1`."
        - schema:
            type: boolean
          in: query
          name: exact
          required: false
          description: The file holds the true payoffs of every profile, and gives a known
            game.
        - schema:
            type: string
          in: query
          name: strategies
          required: false
          description: "Logs: `row:dare,yield` lists a player's strategies, with those
            that have no rows yet."
        - schema:
            type: string
          in: query
          name: seats
          required: false
          description: "Logs: `deck:first,second` makes those columns the seats of one
            player. Separate players by `;`."
        - schema:
            type: string
            minLength: 1
          in: query
          name: result
          required: false
          description: "Logs: the column that names the winner, or holds a result such as
            `1-0`."
        - schema:
            type: string
            minLength: 1
          in: query
          name: loser
          required: false
          description: "Logs: the column of losers, where `result` names the winners and
            there are no seats."
        - schema:
            type: string
          in: query
          name: scores
          required: false
          description: "Logs: the columns of the two scores, in the order of the seats.
            The higher one wins."
        - schema:
            type: string
          in: query
          name: totals
          required: false
          description: "Logs: the columns that count the first seat's wins, losses and
            perhaps draws. They may be one-hot."
        - schema:
            type: string
          in: query
          name: places
          required: false
          description: "Logs: the columns that name who came first, second and so on."
        - schema:
            type: string
          in: query
          name: match
          required: false
          description: "Logs with a row for each entrant: the columns that tell the
            matches apart."
        - schema:
            type: string
            minLength: 1
          in: query
          name: entrant
          required: false
          description: "Such logs: the column of the entrant's name."
        - schema:
            type: string
            minLength: 1
          in: query
          name: place
          required: false
          description: "Such logs: the column of its place, where lower is better."
        - schema:
            type: string
            minLength: 1
          in: query
          name: points
          required: false
          description: "Such logs: the column of its points, where higher is better."
        - schema:
            type: string
            minLength: 1
          in: query
          name: payoff
          required: false
          description: "Such logs: the column of its own utility."
        - schema:
            type: string
          in: query
          name: codes
          required: false
          description: "Logs: the results that mean that the first seat won, that the
            second did, and perhaps a draw."
        - schema:
            type: string
            enum:
              - draw
              - skip
              - last
          in: query
          name: blank
          required: false
          description: "Logs: whether an empty result is a draw, does not count, or in
            placements is the last place."
        - schema:
            type: string
            minLength: 1
          in: query
          name: count
          required: false
          description: "Logs: the column that says how many matches a row stands for."
        - schema:
            type: string
            minLength: 1
          in: query
          name: group
          required: false
          description: "Logs: rows with one value in this column are one sample together.
            `none`: rows are independent."
        - schema:
            type: string
            enum:
              - average
          in: query
          name: drift
          required: false
          description: "Logs: accepts means that change along the rows. Replies then speak
            of the average over the period."
        - schema:
            type: string
          in: query
          name: same
          required: false
          description: "Logs: `Name:Other spelling` makes them one strategy. Separate
            strategies by `;`."
        - schema:
            type: string
            enum:
              - keep
              - ignore
          in: query
          name: seating
          required: false
          description: "Logs: `ignore` says that the order of a player's columns is no
            seating, so that all rows weigh the same."
        - schema:
            type: string
            enum:
              - once
              - twice
          in: query
          name: listed
          required: false
          description: "Logs: whether each match is listed `once`, or in a league `twice`,
            from both sides."
        - schema:
            type: string
          in: query
          name: ignore
          required: false
          description: "Logs: columns that mean nothing here, separated by commas."
        - schema:
            type: string
            enum:
              - point
              - comma
          in: query
          name: decimal
          required: false
          description: "Logs: the decimal mark, if numbers have thousands marks."
        - schema:
            type: string
            enum:
              - ignore
              - keep
          in: query
          name: letterCase
          required: false
          description: "Logs: whether strategies that differ only in letter case are one
            (`ignore`) or two (`keep`)."
        - schema:
            type: string
            enum:
              - utilities
              - wins
          in: query
          name: cells
          required: false
          description: "A matchup matrix: whether a cell is the row's utility against the
            column, or counts its wins."
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Preview"
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
      operationId: getGamePreview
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
              - jsonl
              - pgn
              - gameanalysis
          in: query
          name: format
          required: false
        - schema:
            type: string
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
            type: number
          in: query
          name: constantSum
          required: false
          description: The total of all seats' utilities in every row. A log of wins and
            losses has 1 without asking.
        - schema:
            type: string
            minLength: 1
          in: query
          name: by
          required: false
          description: "Logs: makes a design of each value in this column."
        - schema:
            type: string
          in: query
          name: metrics
          required: false
          description: "Logs: the columns of metrics with their ranges, as
            `price:0,20;share:0,1`."
        - schema:
            type: string
          in: query
          name: seats
          required: false
          description: "Logs: `deck:first,second` makes those columns the seats of one
            player. Separate players by `;`."
        - schema:
            type: string
            minLength: 1
          in: query
          name: result
          required: false
          description: "Logs: the column that names the winner, or holds a result such as
            `1-0`."
        - schema:
            type: string
            minLength: 1
          in: query
          name: loser
          required: false
          description: "Logs: the column of losers, where `result` names the winners and
            there are no seats."
        - schema:
            type: string
          in: query
          name: scores
          required: false
          description: "Logs: the columns of the two scores, in the order of the seats.
            The higher one wins."
        - schema:
            type: string
          in: query
          name: totals
          required: false
          description: "Logs: the columns that count the first seat's wins, losses and
            perhaps draws. They may be one-hot."
        - schema:
            type: string
          in: query
          name: places
          required: false
          description: "Logs: the columns that name who came first, second and so on."
        - schema:
            type: string
          in: query
          name: match
          required: false
          description: "Logs with a row for each entrant: the columns that tell the
            matches apart."
        - schema:
            type: string
            minLength: 1
          in: query
          name: entrant
          required: false
          description: "Such logs: the column of the entrant's name."
        - schema:
            type: string
            minLength: 1
          in: query
          name: place
          required: false
          description: "Such logs: the column of its place, where lower is better."
        - schema:
            type: string
            minLength: 1
          in: query
          name: points
          required: false
          description: "Such logs: the column of its points, where higher is better."
        - schema:
            type: string
            minLength: 1
          in: query
          name: payoff
          required: false
          description: "Such logs: the column of its own utility."
        - schema:
            type: string
          in: query
          name: codes
          required: false
          description: "Logs: the results that mean that the first seat won, that the
            second did, and perhaps a draw."
        - schema:
            type: string
            enum:
              - draw
              - skip
              - last
          in: query
          name: blank
          required: false
          description: "Logs: whether an empty result is a draw, does not count, or in
            placements is the last place."
        - schema:
            type: string
            minLength: 1
          in: query
          name: count
          required: false
          description: "Logs: the column that says how many matches a row stands for."
        - schema:
            type: string
            minLength: 1
          in: query
          name: group
          required: false
          description: "Logs: rows with one value in this column are one sample together.
            `none`: rows are independent."
        - schema:
            type: string
            enum:
              - average
          in: query
          name: drift
          required: false
          description: "Logs: accepts means that change along the rows. Replies then speak
            of the average over the period."
        - schema:
            type: string
          in: query
          name: same
          required: false
          description: "Logs: `Name:Other spelling` makes them one strategy. Separate
            strategies by `;`."
        - schema:
            type: string
            enum:
              - keep
              - ignore
          in: query
          name: seating
          required: false
          description: "Logs: `ignore` says that the order of a player's columns is no
            seating, so that all rows weigh the same."
        - schema:
            type: string
            enum:
              - once
              - twice
          in: query
          name: listed
          required: false
          description: "Logs: whether each match is listed `once`, or in a league `twice`,
            from both sides."
        - schema:
            type: string
          in: query
          name: ignore
          required: false
          description: "Logs: columns that mean nothing here, separated by commas."
        - schema:
            type: string
            enum:
              - point
              - comma
          in: query
          name: decimal
          required: false
          description: "Logs: the decimal mark, if numbers have thousands marks."
        - schema:
            type: string
            enum:
              - ignore
              - keep
          in: query
          name: letterCase
          required: false
          description: "Logs: whether strategies that differ only in letter case are one
            (`ignore`) or two (`keep`)."
        - schema:
            type: string
          in: query
          name: encoding
          required: false
          description: The encoding of the text, such as `windows-1252`. UTF-8 by default.
        - schema:
            type: string
            enum:
              - new
              - whole
              - replace
          in: query
          name: rows
          required: false
          description: "Required. `new`: every row is added. `whole`: the file holds every
            match so far, and takes the place of what was counted. `replace`:
            the same, though it may have fewer matches."
        - schema:
            type: boolean
          in: query
          name: dryRun
          required: false
          description: Answers with the game as it would be, and stores nothing.
        - schema:
            type: string
          in: path
          name: id
          required: true
        - schema:
            type: string
            minLength: 1
            maxLength: 255
          in: header
          name: idempotency-key
          required: false
          description: A file that is sent again under one key counts once.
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
      operationId: addObservations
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
          in: query
          name: design
          required: false
          description: "In a game with designs: the one to write."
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
      operationId: exportGame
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
      operationId: listSimulators
  /v1/simulators/check:
    post:
      summary: Try a game's simulator, and store nothing
      tags:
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
                  description: Required, except with `extends` or a builtin simulator, which
                    supply them.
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
                        anyOf:
                          - maxItems: 10000
                            type: array
                            items:
                              anyOf:
                                - type: string
                                  minLength: 1
                                  maxLength: 500
                                - type: number
                                  minimum: -1e+100
                                  maximum: 1e+100
                          - type: object
                            properties:
                              from:
                                type: number
                                minimum: -1e+100
                                maximum: 1e+100
                              to:
                                type: number
                                minimum: -1e+100
                                maximum: 1e+100
                              step:
                                type: number
                                exclusiveMinimum: 0
                            required:
                              - from
                              - to
                            additionalProperties: false
                        description: Names, numbers, a grid of numbers, or with no `step` an interval.
                          The simulator gets numbers as numbers; replies write
                          them as text.
                      interval:
                        description: The range of its numbers, if it has no list. Giving `from` and `to`
                          sets it.
                        type: array
                        items:
                          type: number
                          minimum: -1e+100
                          maximum: 1e+100
                        minItems: 2
                        maxItems: 2
                      parameters:
                        description: "In place of `strategies`: the range of each parameter. The
                          simulator gets an object with a number for each."
                        type: object
                        propertyNames:
                          type: string
                          minLength: 1
                          maxLength: 500
                        additionalProperties:
                          type: array
                          items:
                            type: number
                            minimum: -1e+100
                            maximum: 1e+100
                          minItems: 2
                          maxItems: 2
                      numeric:
                        description: True if the strategies stand for numbers. Giving numbers sets it.
                        type: boolean
                      distinct:
                        description: True if its seats never hold the same strategy.
                        type: boolean
                    required:
                      - name
                    additionalProperties: false
                range:
                  type: array
                  items:
                    type: number
                    minimum: -1e+100
                    maximum: 1e+100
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
                        items:
                          type: number
                          minimum: -1e+100
                          maximum: 1e+100
                        minItems: 2
                        maxItems: 2
                        description: "`[low, high]`: no single value lies outside it."
                    required:
                      - name
                    additionalProperties: false
                  description: Outcomes that are nobody's utility, such as revenue.
                constantSum:
                  type: number
                  description: "The total of all seats' utilities in every run: 1 for win and
                    loss, 0 for zero-sum."
                designs:
                  minItems: 1
                  maxItems: 200
                  type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                        minLength: 1
                        maxLength: 500
                      params:
                        description: Laid over the simulator's.
                        type: object
                        propertyNames:
                          type: string
                        additionalProperties: {}
                    required:
                      - name
                    additionalProperties: false
                  description: Versions of the rules, such as fees or patches.
                simulator:
                  $ref: "#/components/schemas/SimulatorInput"
                payoffs:
                  description: "A known game: `payoffs[i][j]…[k]` is the array of all players'
                    utilities."
                  type: array
                  items: {}
                extends:
                  description: "The id of a game that this one repairs or enlarges: with more
                    strategies, wider ranges or another simulator."
                  type: string
              additionalProperties: false
      parameters:
        - schema:
            type: number
            minimum: 0
            maximum: 30
          in: query
          name: seconds
          required: false
          description: About how long to put queries to it.
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SimulatorReport"
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
      operationId: getSimulatorCheck
  /v1/goals:
    get:
      summary: List the goals that a job may have
      tags: &a3
        - jobs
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
                      $ref: "#/components/schemas/GoalListing"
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
      operationId: listGoals
  /v1/jobs:
    post:
      summary: Start a job, or forecast its cost
      tags: *a3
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
                labels:
                  description: Your own notes on the job. They change nothing, and come back with
                    it.
                  type: object
                  propertyNames:
                    type: string
                    maxLength: 100
                  additionalProperties:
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
                  description: Left out, the best one for the goal is chosen.
                  type: string
                  enum:
                    - psp
                    - global
                    - no-regret
                    - search
                    - race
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
                maxQueries:
                  description: A budget of new queries that is never exceeded.
                  type: integer
                  minimum: 1
                  maximum: 9007199254740991
                continueFrom:
                  description: An ended job whose seed and samples this one takes over.
                  type: string
                assumeUnchanged:
                  description: Your word that the simulator still plays the same game, even if
                    stored seeds now give other answers.
                  type: boolean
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
                goal:
                  $ref: "#/components/schemas/GoalInput"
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
      operationId: createJob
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
      operationId: listJobs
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
      operationId: getJob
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
      operationId: deleteJob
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
      operationId: cancelJob
  /v1/jobs/{id}/answer:
    get:
      summary: The answer to the job's goal, or the best so far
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
          name: design
          required: false
          description: "In a game with designs: the answer in this one alone."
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
      operationId: getJobAnswer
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
      operationId: getJobHistory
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
      operationId: getJobEvents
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
      operationId: getJobSamples
  /v1/games/{id}/leases:
    post:
      operationId: takeLease
      summary: Take some of the work of a game's jobs
      tags: &a4
        - leases
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                maxQueries:
                  description: The most queries to hand out. By default about a second of work, at
                    the speed of earlier leases.
                  type: integer
                  minimum: 1
                  maximum: 9007199254740991
                wait:
                  description: How many seconds to wait if there is no work yet.
                  type: number
                  minimum: 0
                  maximum: 60
                whileRunning:
                  default: false
                  description: Wait only while the game has an unfinished job. The header
                    X-Unfinished-Jobs of a 204 counts those.
                  type: boolean
                follow:
                  default: false
                  description: Take the work of the newest external game that extends this one, if
                    any.
                  type: boolean
              additionalProperties: false
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Lease"
        "204":
          description: Default Response
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: recallLeases
      summary: "Start over with new takers: offer all leased work again, and check
        that the simulator is unchanged"
      tags: *a4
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
  /v1/leases/{id}/results:
    post:
      operationId: reportLease
      summary: Report a lease's results
      tags: *a4
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/LeaseResultsInput"
      parameters:
        - schema:
            type: string
            enum:
              - stopped
              - lost
          in: query
          name: missing
          required: false
          description: "Allows null in place of the utilities of a seed, whose query is
            then offered again. `stopped`: the taker stopped for a reason of its
            own. `lost`: the simulator failed."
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
  /v1/leases/{id}/renew:
    post:
      operationId: renewLease
      summary: Keep a lease for longer
      tags: *a4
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
                type: object
                properties:
                  id:
                    type: string
                  expiresAt:
                    type: string
                    description: When the work is offered again, unless the lease is renewed or
                      answered first.
                required:
                  - id
                  - expiresAt
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/leases/{id}:
    delete:
      operationId: releaseLease
      summary: Give a lease back, to be offered again at once
      tags: *a4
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
  /v1/games/{id}/generators:
    post:
      operationId: claimGenerator
      summary: Learn who first claimed a random generator's starting state, so that
        takers do not repeat each other
      tags: *a4
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                origin:
                  type: string
                  maxLength: 64
                  description: A digest of the state from which a random generator of the taker
                    started.
                owner:
                  type: string
                  maxLength: 64
                  description: A name that only one copy of a generator has.
              required:
                - origin
                - owner
              additionalProperties: false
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
                type: object
                properties:
                  owner:
                    type: string
                    maxLength: 64
                    description: A name that only one copy of a generator has.
                required:
                  - owner
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /v1/games/{id}/utilities:
    get:
      summary: Every utility with its bounds and statistics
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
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
      operationId: getGameUtilities
  /v1/jobs/{id}/utilities:
    get:
      summary: Every utility with its bounds and statistics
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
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
      operationId: getJobUtilities
  /v1/games/{id}/equilibria:
    get:
      summary: Equilibria, each with bounds on its regret
      tags: &a6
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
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
              - max-entropy
          in: query
          name: objective
          required: false
          description: "For `correlated` and `coarse-correlated`: which one, by the seats'
            mean utility. For `nash` in a constant-sum game of two seats:
            `max-entropy`."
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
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
                                description: A strategy per seat.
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
                  atEquilibrium:
                    description: "In a game with metrics: welfare and each metric, bounded over
                      every equilibrium."
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/Interval"
                  total:
                    description: "For `pure`: the number of items on all pages."
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  totalCertain:
                    description: "For `pure`: how many of those are `certain`."
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  complete:
                    description: "For `nash`: these are all the extreme equilibria of the estimates
                      in which the seats of a player play alike. Else: this one
                      is optimal."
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
      operationId: getGameEquilibria
  /v1/jobs/{id}/equilibria:
    get:
      summary: Equilibria, each with bounds on its regret
      tags: *a6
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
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
              - max-entropy
          in: query
          name: objective
          required: false
          description: "For `correlated` and `coarse-correlated`: which one, by the seats'
            mean utility. For `nash` in a constant-sum game of two seats:
            `max-entropy`."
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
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
                                description: A strategy per seat.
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
                  atEquilibrium:
                    description: "In a game with metrics: welfare and each metric, bounded over
                      every equilibrium."
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      $ref: "#/components/schemas/Interval"
                  total:
                    description: "For `pure`: the number of items on all pages."
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  totalCertain:
                    description: "For `pure`: how many of those are `certain`."
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  complete:
                    description: "For `nash`: these are all the extreme equilibria of the estimates
                      in which the seats of a player play alike. Else: this one
                      is optimal."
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
      operationId: getJobEquilibria
  /v1/games/{id}/regret:
    post:
      summary: The regret of a profile, a mix or a distribution, and what each
        strategy would earn against it
      tags: &a7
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
                    type:
                      - string
                      - number
                  description: A strategy per seat.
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
                          type:
                            - string
                            - number
                        description: A strategy per seat.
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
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
      operationId: getGameRegret
  /v1/jobs/{id}/regret:
    post:
      summary: The regret of a profile, a mix or a distribution, and what each
        strategy would earn against it
      tags: *a7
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
                    type:
                      - string
                      - number
                  description: A strategy per seat.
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
                          type:
                            - string
                            - number
                        description: A strategy per seat.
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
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
      operationId: getJobRegret
  /v1/games/{id}/welfare:
    get:
      summary: The greatest and the least welfare, and the profiles that may attain them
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
          description: The most witnesses on a page.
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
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
              - type: number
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
          explode: false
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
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
      operationId: getGameWelfare
  /v1/jobs/{id}/welfare:
    get:
      summary: The greatest and the least welfare, and the profiles that may attain them
      tags: *a8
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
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
              - type: number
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
          explode: false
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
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
      operationId: getJobWelfare
  /v1/games/{id}/maximin:
    get:
      summary: What each player can secure when all other seats are adversaries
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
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
      operationId: getGameMaximin
  /v1/jobs/{id}/maximin:
    get:
      summary: What each player can secure when all other seats are adversaries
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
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
      operationId: getJobMaximin
  /v1/games/{id}/anarchy:
    get:
      summary: The price of anarchy and of stability, over pure equilibria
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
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
              - type: number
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
          explode: false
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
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
      operationId: getGameAnarchy
  /v1/jobs/{id}/anarchy:
    get:
      summary: The price of anarchy and of stability, over pure equilibria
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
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
              - type: number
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
          explode: false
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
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
      operationId: getJobAnarchy
  /v1/games/{id}/dominance:
    get:
      summary: The strategies that are certainly or possibly dominated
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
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
      operationId: getGameDominance
  /v1/jobs/{id}/dominance:
    get:
      summary: The strategies that are certainly or possibly dominated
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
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
      operationId: getJobDominance
  /v1/games/{id}/rankings:
    get:
      summary: Alpha-rank, with the comparisons that the bounds leave open
      tags: &a12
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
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
      operationId: getGameRankings
  /v1/jobs/{id}/rankings:
    get:
      summary: Alpha-rank, with the comparisons that the bounds leave open
      tags: *a12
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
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
      operationId: getJobRankings
  /v1/games/{id}/ratings:
    get:
      summary: "A player's strategies, best first: scores, ranks, Elo and Nash
        averaging"
      tags: &a13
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
        - schema:
            type: string
          in: query
          name: player
          required: false
          description: Required if the game has several.
        - schema:
            type: string
          in: query
          name: anchor
          required: false
          description: The agent whose Elo is 0. The others then have the bounds of their
            difference from it.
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  player:
                    type: string
                  summary:
                    type: string
                    description: What is known, in sentences that say whether they rest on scores or
                      on Elo.
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        strategy:
                          type: string
                        rank:
                          $ref: "#/components/schemas/LikelyInterval"
                        samples:
                          type: number
                        score:
                          $ref: "#/components/schemas/LikelyInterval"
                        observedScore:
                          $ref: "#/components/schemas/LikelyInterval"
                        elo:
                          description: "With one player and a constant sum: the Plackett-Luce rating. Its
                            bounds rest on that model."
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
                            likely:
                              type: array
                              items:
                                type:
                                  - number
                                  - "null"
                              minItems: 2
                              maxItems: 2
                              description: The plain asymptotic interval for this one number, at level δ. It
                                is no part of the guarantee.
                            asymptotic:
                              type: boolean
                              enum:
                                - true
                          required:
                            - estimate
                            - lower
                            - upper
                            - likely
                            - asymptotic
                          additionalProperties: false
                        eloRank:
                          $ref: "#/components/schemas/LikelyInterval"
                        nashAverage:
                          $ref: "#/components/schemas/LikelyInterval"
                        nashWeight:
                          description: Its probability in that equilibrium of the estimates.
                          type: number
                        group:
                          description: "Where groups of agents never met: its own, counted from the
                            largest."
                          type: integer
                          minimum: -9007199254740991
                          maximum: 9007199254740991
                      required:
                        - strategy
                        - rank
                        - samples
                        - score
                        - observedScore
                      additionalProperties: false
                  next:
                    type:
                      - string
                      - "null"
                  total:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  orderedBy:
                    type: string
                    enum:
                      - score
                      - elo
                      - observedScore
                  anchor:
                    type: string
                  best:
                    type: object
                    properties:
                      strategy:
                        type: string
                      certain:
                        type: boolean
                        description: True if the bounds on the scores prove it.
                    required:
                      - strategy
                      - certain
                    additionalProperties: false
                  weakest:
                    type: object
                    properties:
                      strategy:
                        type: string
                      certain:
                        type: boolean
                        description: True if the bounds on the scores prove it.
                    required:
                      - strategy
                      - certain
                    additionalProperties: false
                  cycles:
                    description: "In a league: three agents of which each beats the next, and the
                      last the first."
                    type: array
                    items:
                      type: object
                      properties:
                        strategies:
                          type: array
                          items:
                            type: string
                        certain:
                          type: boolean
                      required:
                        - strategies
                        - certain
                      additionalProperties: false
                  unplayed:
                    description: "In a league: the number of pairs that never met."
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  playNext:
                    description: "In a league: the pairings whose matches would tell most."
                    type: array
                    items:
                      type: array
                      items:
                        type: string
                      description: A strategy name per seat.
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - player
                  - summary
                  - items
                  - next
                  - total
                  - orderedBy
                  - best
                  - weakest
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
      operationId: getGameRatings
  /v1/jobs/{id}/ratings:
    get:
      summary: "A player's strategies, best first: scores, ranks, Elo and Nash
        averaging"
      tags: *a13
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
        - schema:
            type: string
          in: query
          name: player
          required: false
          description: Required if the game has several.
        - schema:
            type: string
          in: query
          name: anchor
          required: false
          description: The agent whose Elo is 0. The others then have the bounds of their
            difference from it.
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  player:
                    type: string
                  summary:
                    type: string
                    description: What is known, in sentences that say whether they rest on scores or
                      on Elo.
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        strategy:
                          type: string
                        rank:
                          $ref: "#/components/schemas/LikelyInterval"
                        samples:
                          type: number
                        score:
                          $ref: "#/components/schemas/LikelyInterval"
                        observedScore:
                          $ref: "#/components/schemas/LikelyInterval"
                        elo:
                          description: "With one player and a constant sum: the Plackett-Luce rating. Its
                            bounds rest on that model."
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
                            likely:
                              type: array
                              items:
                                type:
                                  - number
                                  - "null"
                              minItems: 2
                              maxItems: 2
                              description: The plain asymptotic interval for this one number, at level δ. It
                                is no part of the guarantee.
                            asymptotic:
                              type: boolean
                              enum:
                                - true
                          required:
                            - estimate
                            - lower
                            - upper
                            - likely
                            - asymptotic
                          additionalProperties: false
                        eloRank:
                          $ref: "#/components/schemas/LikelyInterval"
                        nashAverage:
                          $ref: "#/components/schemas/LikelyInterval"
                        nashWeight:
                          description: Its probability in that equilibrium of the estimates.
                          type: number
                        group:
                          description: "Where groups of agents never met: its own, counted from the
                            largest."
                          type: integer
                          minimum: -9007199254740991
                          maximum: 9007199254740991
                      required:
                        - strategy
                        - rank
                        - samples
                        - score
                        - observedScore
                      additionalProperties: false
                  next:
                    type:
                      - string
                      - "null"
                  total:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  orderedBy:
                    type: string
                    enum:
                      - score
                      - elo
                      - observedScore
                  anchor:
                    type: string
                  best:
                    type: object
                    properties:
                      strategy:
                        type: string
                      certain:
                        type: boolean
                        description: True if the bounds on the scores prove it.
                    required:
                      - strategy
                      - certain
                    additionalProperties: false
                  weakest:
                    type: object
                    properties:
                      strategy:
                        type: string
                      certain:
                        type: boolean
                        description: True if the bounds on the scores prove it.
                    required:
                      - strategy
                      - certain
                    additionalProperties: false
                  cycles:
                    description: "In a league: three agents of which each beats the next, and the
                      last the first."
                    type: array
                    items:
                      type: object
                      properties:
                        strategies:
                          type: array
                          items:
                            type: string
                        certain:
                          type: boolean
                      required:
                        - strategies
                        - certain
                      additionalProperties: false
                  unplayed:
                    description: "In a league: the number of pairs that never met."
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  playNext:
                    description: "In a league: the pairings whose matches would tell most."
                    type: array
                    items:
                      type: array
                      items:
                        type: string
                      description: A strategy name per seat.
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - player
                  - summary
                  - items
                  - next
                  - total
                  - orderedBy
                  - best
                  - weakest
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
      operationId: getJobRatings
  /v1/games/{id}/outcomes:
    get:
      summary: Welfare and each metric, bounded over every equilibrium that is not
        ruled out, or at one
      tags: &a14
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
        - schema:
            type: string
            enum:
              - found
              - pure
              - correlated
          in: query
          name: concept
          required: false
          description: "`found`: one equilibrium, in which the seats of a player play
            alike. `pure`: every pure one, or every correlated one where there
            is none. `correlated`: every equilibrium, pure, mixed or correlated.
            The default is `correlated`, or `found` in a job that found the
            designs' plays."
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  concept:
                    type: string
                    enum:
                      - found
                      - pure
                      - correlated
                    description: "`found`: one equilibrium, in which the seats of a player play
                      alike. `pure`: every pure one, or every correlated one
                      where there is none. `correlated`: every equilibrium,
                      pure, mixed or correlated."
                  exists:
                    description: True when there certainly is an equilibrium of that concept.
                    type: boolean
                  play:
                    description: "Under `found`: the play at which the bounds hold."
                    type: array
                    items:
                      type: array
                      items:
                        type: object
                        properties:
                          strategy:
                            anyOf:
                              - type: string
                              - type: number
                              - type: object
                                propertyNames:
                                  type: string
                                additionalProperties:
                                  type: number
                            description: A strategy as the simulator gets it.
                          probability:
                            type: number
                            minimum: 0
                        required:
                          - strategy
                          - probability
                        additionalProperties: false
                  regret:
                    $ref: "#/components/schemas/Interval"
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        design:
                          description: "Where no `design` was named: whose item it is, with its own
                            `concept`."
                          type: string
                        name:
                          type: string
                          description: "`welfare`, which is the seats' mean utility, or a metric's name."
                        value:
                          $ref: "#/components/schemas/Interval"
                        concept:
                          type: string
                          enum:
                            - found
                            - pure
                            - correlated
                          description: "`found`: one equilibrium, in which the seats of a player play
                            alike. `pure`: every pure one, or every correlated
                            one where there is none. `correlated`: every
                            equilibrium, pure, mixed or correlated."
                        exists:
                          description: True when there certainly is an equilibrium of that concept.
                          type: boolean
                        play:
                          description: "Under `found`: the play at which the bounds hold."
                          type: array
                          items:
                            type: array
                            items:
                              type: object
                              properties:
                                strategy:
                                  anyOf:
                                    - type: string
                                    - type: number
                                    - type: object
                                      propertyNames:
                                        type: string
                                      additionalProperties:
                                        type: number
                                  description: A strategy as the simulator gets it.
                                probability:
                                  type: number
                                  minimum: 0
                              required:
                                - strategy
                                - probability
                              additionalProperties: false
                        regret:
                          $ref: "#/components/schemas/Interval"
                      required:
                        - name
                        - value
                      additionalProperties: false
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - concept
                  - items
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
      operationId: getGameOutcomes
  /v1/jobs/{id}/outcomes:
    get:
      summary: Welfare and each metric, bounded over every equilibrium that is not
        ruled out, or at one
      tags: *a14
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
        - schema:
            type: string
            enum:
              - found
              - pure
              - correlated
          in: query
          name: concept
          required: false
          description: "`found`: one equilibrium, in which the seats of a player play
            alike. `pure`: every pure one, or every correlated one where there
            is none. `correlated`: every equilibrium, pure, mixed or correlated.
            The default is `correlated`, or `found` in a job that found the
            designs' plays."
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  concept:
                    type: string
                    enum:
                      - found
                      - pure
                      - correlated
                    description: "`found`: one equilibrium, in which the seats of a player play
                      alike. `pure`: every pure one, or every correlated one
                      where there is none. `correlated`: every equilibrium,
                      pure, mixed or correlated."
                  exists:
                    description: True when there certainly is an equilibrium of that concept.
                    type: boolean
                  play:
                    description: "Under `found`: the play at which the bounds hold."
                    type: array
                    items:
                      type: array
                      items:
                        type: object
                        properties:
                          strategy:
                            anyOf:
                              - type: string
                              - type: number
                              - type: object
                                propertyNames:
                                  type: string
                                additionalProperties:
                                  type: number
                            description: A strategy as the simulator gets it.
                          probability:
                            type: number
                            minimum: 0
                        required:
                          - strategy
                          - probability
                        additionalProperties: false
                  regret:
                    $ref: "#/components/schemas/Interval"
                  items:
                    type: array
                    items:
                      type: object
                      properties:
                        design:
                          description: "Where no `design` was named: whose item it is, with its own
                            `concept`."
                          type: string
                        name:
                          type: string
                          description: "`welfare`, which is the seats' mean utility, or a metric's name."
                        value:
                          $ref: "#/components/schemas/Interval"
                        concept:
                          type: string
                          enum:
                            - found
                            - pure
                            - correlated
                          description: "`found`: one equilibrium, in which the seats of a player play
                            alike. `pure`: every pure one, or every correlated
                            one where there is none. `correlated`: every
                            equilibrium, pure, mixed or correlated."
                        exists:
                          description: True when there certainly is an equilibrium of that concept.
                          type: boolean
                        play:
                          description: "Under `found`: the play at which the bounds hold."
                          type: array
                          items:
                            type: array
                            items:
                              type: object
                              properties:
                                strategy:
                                  anyOf:
                                    - type: string
                                    - type: number
                                    - type: object
                                      propertyNames:
                                        type: string
                                      additionalProperties:
                                        type: number
                                  description: A strategy as the simulator gets it.
                                probability:
                                  type: number
                                  minimum: 0
                              required:
                                - strategy
                                - probability
                              additionalProperties: false
                        regret:
                          $ref: "#/components/schemas/Interval"
                      required:
                        - name
                        - value
                      additionalProperties: false
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - concept
                  - items
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
      operationId: getJobOutcomes
  /v1/games/{id}/compare:
    get:
      summary: "What changes between two designs: each payoff, each score and each
        outcome"
      tags: &a15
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
        - schema:
            type: string
          in: query
          name: designs
          required: false
          description: Two names, as in `a,b`. It may be left out if the game has just two
            designs.
        - schema:
            type: string
            enum:
              - found
              - pure
              - correlated
          in: query
          name: concept
          required: false
          description: "`found`: one equilibrium, in which the seats of a player play
            alike. `pure`: every pure one, or every correlated one where there
            is none. `correlated`: every equilibrium, pure, mixed or correlated.
            The default is `correlated`, or `found` in a job that found the
            designs' plays."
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  designs:
                    type: array
                    items:
                      type: string
                  concept:
                    type: string
                    enum:
                      - found
                      - pure
                      - correlated
                    description: The equilibria that `outcomes` covers.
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
                        change:
                          $ref: "#/components/schemas/Interval"
                        certain:
                          type: boolean
                          description: True when the bounds leave out 0.
                      required:
                        - profile
                        - player
                        - strategy
                        - change
                        - certain
                      additionalProperties: false
                  next:
                    type:
                      - string
                      - "null"
                  totalCertain:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The certain changes on all pages. They come first.
                  outcomes:
                    type: array
                    items:
                      type: object
                      properties:
                        name:
                          type: string
                        change:
                          $ref: "#/components/schemas/Interval"
                        certain:
                          type: boolean
                          description: True when the bounds leave out 0.
                      required:
                        - name
                        - change
                        - certain
                      additionalProperties: false
                    description: Between the equilibria of the two that `concept` covers, as the
                      query `outcomes` bounds them. `certain` needs both to have
                      one for sure.
                  scores:
                    type: array
                    items:
                      type: object
                      properties:
                        player:
                          type: string
                        strategy:
                          type: string
                        change:
                          $ref: "#/components/schemas/Interval"
                        certain:
                          type: boolean
                          description: True when the bounds leave out 0.
                      required:
                        - player
                        - strategy
                        - change
                        - certain
                      additionalProperties: false
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - designs
                  - concept
                  - items
                  - next
                  - totalCertain
                  - outcomes
                  - scores
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
      operationId: getGameCompare
  /v1/jobs/{id}/compare:
    get:
      summary: "What changes between two designs: each payoff, each score and each
        outcome"
      tags: *a15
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
              - type: number
              - type: string
                enum:
                  - inf
                  - -inf
          in: query
          name: teamRho
          required: false
          description: Its power.
        - schema:
            type: string
          in: query
          name: teamWeights
          required: false
          description: "Its weights, a list per team: `0.7,0.3;1`."
        - schema:
            type: string
          in: query
          name: design
          required: false
          description: "In a game with designs: the one that is asked about."
        - schema:
            type: string
          in: query
          name: designs
          required: false
          description: Two names, as in `a,b`. It may be left out if the game has just two
            designs.
        - schema:
            type: string
            enum:
              - found
              - pure
              - correlated
          in: query
          name: concept
          required: false
          description: "`found`: one equilibrium, in which the seats of a player play
            alike. `pure`: every pure one, or every correlated one where there
            is none. `correlated`: every equilibrium, pure, mixed or correlated.
            The default is `correlated`, or `found` in a job that found the
            designs' plays."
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
                  refuted:
                    description: Set once samples have disproved an assumption. Estimates are then
                      kept, and no bound holds.
                    type: string
                  note:
                    description: What to know before relying on this answer, or what to ask next.
                    type: string
                  designs:
                    type: array
                    items:
                      type: string
                  concept:
                    type: string
                    enum:
                      - found
                      - pure
                      - correlated
                    description: The equilibria that `outcomes` covers.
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
                        change:
                          $ref: "#/components/schemas/Interval"
                        certain:
                          type: boolean
                          description: True when the bounds leave out 0.
                      required:
                        - profile
                        - player
                        - strategy
                        - change
                        - certain
                      additionalProperties: false
                  next:
                    type:
                      - string
                      - "null"
                  totalCertain:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: The certain changes on all pages. They come first.
                  outcomes:
                    type: array
                    items:
                      type: object
                      properties:
                        name:
                          type: string
                        change:
                          $ref: "#/components/schemas/Interval"
                        certain:
                          type: boolean
                          description: True when the bounds leave out 0.
                      required:
                        - name
                        - change
                        - certain
                      additionalProperties: false
                    description: Between the equilibria of the two that `concept` covers, as the
                      query `outcomes` bounds them. `certain` needs both to have
                      one for sure.
                  scores:
                    type: array
                    items:
                      type: object
                      properties:
                        player:
                          type: string
                        strategy:
                          type: string
                        change:
                          $ref: "#/components/schemas/Interval"
                        certain:
                          type: boolean
                          description: True when the bounds leave out 0.
                      required:
                        - player
                        - strategy
                        - change
                        - certain
                      additionalProperties: false
                required:
                  - gameId
                  - delta
                  - asymptotic
                  - designs
                  - concept
                  - items
                  - next
                  - totalCertain
                  - outcomes
                  - scores
                additionalProperties: false
        4XX:
          description: Default Response
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
      operationId: getJobCompare
servers:
  - url: /
security:
  - {}
  - token: []
