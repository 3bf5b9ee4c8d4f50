declare module 'jstat' {
  const jStat: {
    median(values: number[]): number;
    normal: {
      inv(p: number, mean: number, deviation: number): number;
      cdf(x: number, mean: number, deviation: number): number;
    };
  };
  export default jStat;
}
