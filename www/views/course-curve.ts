// The course's curve example: 21 points, with x from −1 to 1.
const TARGETS = [
  -0.9602, -0.577, -0.0729, 0.3771, 0.6405, 0.66, 0.4609, 0.1336, -0.2013, -0.4344, -0.5, -0.393, -0.1647, 0.0988,
  0.3072, 0.396, 0.3449, 0.1816, -0.0312, -0.2189, -0.3201,
];

export const COURSE_POINTS = TARGETS.map((y, index) => [(index - 10) / 10, y]);
export const COURSE_ROWS = { inputs: COURSE_POINTS.map(([x]) => [x]), targets: TARGETS.map((y) => [y]) };
